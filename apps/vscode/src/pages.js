// The HTML that a tab shows.

const { MissingCommand } = require("./programs");

const OPEN_SETTINGS = "workbench.action.openSettings";

/** @param {string} text */
function escaped(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * @param {string} body
 * @param {string} allowed Directives of the page's policy.
 */
function page(body, allowed = "") {
  return `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${escaped(allowed)}">
    </head><body>${body}</body></html>`;
}

/**
 * A tab has no address, so the report takes its settings from an attribute.
 * @param {string} report
 * @param {Record<string, string>} settings
 */
function reportPage(report, settings) {
  const show = new URLSearchParams(settings).toString();
  return report.replace("<html", `<html data-show="${escaped(show)}"`);
}

/**
 * @param {string} address
 * @param {string} theme
 */
function resolverPage(address, theme) {
  const source = escaped(`${address}#theme=${theme}`);
  return page(
    `<style>iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0; }</style>
    <iframe title="Conflicts" allow="clipboard-write" src="${source}"></iframe>`,
    `style-src 'unsafe-inline'; frame-src ${new URL(address).origin}`,
  );
}

/** @param {string} text */
function messagePage(text) {
  return page(text.replace(/^.+$/gm, (line) => `<p>${escaped(line)}</p>`));
}

/** @param {unknown} error */
function errorPage(error) {
  if (!(error instanceof MissingCommand)) {
    return messagePage(error instanceof Error ? error.message : String(error));
  }
  const setting = `command:${OPEN_SETTINGS}?${encodeURIComponent('["goldendiff.path"]')}`;
  return page(`<h2>Install the goldendiff command</h2>
    <p>This extension shows Roblox files through it. ${escaped(error.message)}</p>
    <ol>
      <li>Get goldendiff for your system from where you got this extension: unpack a release's
        archive, or run <code>./dev install ~/.local</code> in a clone. The clone's
        <code>docs/reference/install.md</code> has the details.</li>
      <li>Put the command on your PATH and restart VS Code, or give its full path in the setting
        <a href="${setting}">goldendiff.path</a>.</li>
    </ol>`);
}

module.exports = { OPEN_SETTINGS, errorPage, messagePage, reportPage, resolverPage };
