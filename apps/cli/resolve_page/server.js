// What the page and the command say to each other. resolve_board.cc is the other end.

/**
 * @typedef {"base" | "ours" | "theirs"} Version
 * @typedef {"" | "ours" | "theirs" | "both" | "source"} Choice The empty one is no answer.
 * @typedef {"write" | "keep-edits" | "stage" | "rename"} WayToSave
 * @typedef {(string | [string, number])[]} ReportPath Names, with a number among namesakes.
 *
 * @typedef {object} Conflict As in a merge's JSON report, but with the path as text.
 * @property {string} key
 * @property {string} kind
 * @property {string} cause Of its group.
 * @property {string} class
 * @property {string} path
 * @property {string} [which]
 * @property {string} [property]
 * @property {number} [line]
 * @property {Version} [side] The file that has the instance.
 * @property {number} [instance]
 * @property {string} base
 * @property {string} ours
 * @property {string} theirs
 * @property {boolean} offers_both
 * @property {Choice} answer
 *
 * @typedef {object} FileState
 * @property {number} opening Changes whenever the command reads the file again.
 * @property {Conflict[][]} questions Each holds the conflicts of one cause.
 * @property {"" | "both-added" | "ours-removed" | "theirs-removed"} fileConflict
 * @property {Choice} fileAnswer
 * @property {string} newName Where the side that removed the file seems to have put it.
 * @property {boolean} hasAnswers
 * @property {number} pathAnswers How many earlier answers came from --ours or --theirs.
 * @property {boolean} settled
 * @property {string[]} warnings
 * @property {"untouched" | "edited" | "finished"} working The file on disk, since the merge.
 * @property {string} edits
 * @property {boolean} canKeepEdits
 *
 * @typedef {object} State
 * @property {{label: string, description: string}} ours
 * @property {{label: string, description: string}} theirs
 * @property {{path: string, outcome: string}[]} files An outcome is empty until its file is done.
 * @property {number} index
 * @property {FileState | null} file Null if it is done, or cannot be opened.
 * @property {string} error
 * @property {string} farewell Empty until every file is done.
 *
 * @typedef {object} Calls Each action's request, and its answer.
 * @property {[{file: number}, State]} state
 * @property {[{file: number}, State]} restart
 * @property {[{file: number} & Decision, State]} decide
 * @property {[{file: number, opening: number, way: WayToSave}, State]} save
 * @property {[{file: number, key: string}, string]} source
 * @property {[{file: number, side: Version, instance: number}, Location]} locate
 * @property {[{}, string]} quit
 * @property {[{}, null]} stay
 *
 * @typedef {{choice: Choice, keys?: string[], source?: string, insists?: boolean}} Decision
 *   Without keys, it is about the file as a whole.
 * @typedef {{ours: ReportPath, theirs: ReportPath}} Location
 */

export const ENDED =
  "goldendiff has ended, and your answers so far are kept. " +
  "To go on, run `goldendiff git resolve --browser` again.";

/**
 * @template {keyof Calls} Action
 * @param {Action} action
 * @param {Calls[Action][0]} request
 * @returns {Promise<Calls[Action][1]>}
 */
export async function call(action, request) {
  const response = await fetch(action, { method: "POST", body: JSON.stringify(request) }).catch(
    () => Promise.reject(new Error(ENDED)),
  );
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
