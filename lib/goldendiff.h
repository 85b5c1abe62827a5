/* goldendiff: read, compare and merge Roblox models and places. This header is the reference.
 *
 * Errors     A call that can fail returns a gd_status and takes `error` last. On failure it sets
 *            its other results to NULL or zero, and *error to a value for gd_error_free; on success
 *            it sets *error to NULL. `error` itself may be NULL. No call prints, aborts or throws,
 *            also when memory runs out.
 * Ownership  A handle received through a `gd_x**` is yours: free it with gd_x_free. Free handles in
 *            any order, since each keeps alive what it needs. A returned `const` pointer is
 *            borrowed, and lives as long as the handle it came from. No call keeps a pointer to
 *            your memory, except the `user` of gd_options_set_progress.
 * NULL       NULL options mean the defaults, and freeing NULL does nothing. Any other NULL handle,
 *            or an index out of range, is GD_ERROR_ARGUMENT; a call that cannot fail then returns
 *            zero, an empty string, NULL or GD_NO_INSTANCE.
 * Strings    A string is a pointer and a size in bytes, and need not end in NUL. Messages and
 *            reports are UTF-8. So are paths of files, unless the system allows other bytes. Names
 *            and string values are the file's own bytes.
 * Threads    There is no global state. Any number of threads may use one handle through `const`
 *            pointers at once. A call that takes a non-const handle needs it to itself.
 * Callbacks  A callback returns 0 to go on. Anything else ends the call with GD_ERROR_CANCELLED.
 *            Its arguments are valid until it returns. It runs on the calling thread, except for
 *            gd_progress_fn.
 * Versions   Later releases add functions, options and constants, and change none. Expect statuses,
 *            kinds and operations that your program does not know. The wording of messages, and of
 *            reports other than JSON, may change.
 */
#ifndef GOLDENDIFF_H_
#define GOLDENDIFF_H_

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef GD_API
#ifdef __GNUC__
#define GD_API __attribute__((visibility("default")))
#else
#define GD_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define GD_VERSION "0.2.0"

/* The GD_VERSION of the library that is running. It ends in NUL. */
GD_API const char* gd_version(void);

/* Passes a C string as a pointer and a size. It evaluates `text` twice. */
#define GD_STR(text) (text), strlen(text)

/* Receives output, in one or more pieces. */
typedef int (*gd_write_fn)(void* user, const char* data, size_t size);

/* ---- Errors ---------------------------------------------------------------------------------- */

typedef int32_t gd_status;
enum {
  GD_OK = 0,
  GD_ERROR_ARGUMENT = 1,    /* A wrong argument or option, or the wrong kind of input. */
  GD_ERROR_NOT_FOUND = 2,   /* No such file or folder. */
  GD_ERROR_IO = 3,          /* The system could not read or write. */
  GD_ERROR_DAMAGED = 4,     /* The input breaks its format. */
  GD_ERROR_UNSUPPORTED = 5, /* A newer format, or something that an encoding cannot hold. */
  GD_ERROR_LIMIT = 6,       /* Past a limit, whose option the message names. */
  GD_ERROR_MEMORY = 7,
  GD_ERROR_CANCELLED = 8,
  GD_ERROR_INTERNAL = 9 /* A fault in goldendiff. */
};

typedef struct gd_error gd_error;

GD_API void gd_error_free(gd_error* error);
GD_API gd_status gd_error_status(const gd_error* error);
/* For people: the file, the place, the cause and what to do. These two strings also end in NUL, so
 * `size` may be NULL. */
GD_API const char* gd_error_message(const gd_error* error, size_t* size);
GD_API const char* gd_error_file(const gd_error* error, size_t* size); /* Empty if none. */
GD_API int64_t gd_error_line(const gd_error* error);                   /* From 1; -1 if none. */
GD_API int64_t gd_error_offset(const gd_error* error);                 /* From 0; -1 if none. */

/* ---- Options --------------------------------------------------------------------------------- */

/* One type serves every call, and each call reads the options that concern it. An option has the
 * name of the command's flag, and its value is text. A switch is "true" or "false". Setting a
 * list adds an item.
 *
 *   Reading
 *     max-bytes      4294967296  The decoded size of one file. Takes a suffix: K, M or G.
 *     max-instances  20000000
 *     max-depth      2000
 *     reuse          false       For several saves of one file. Each shares what it can with the
 *                                last two read with these options, which keep those in memory.
 *   Comparing and dumping
 *     raw            false       Hide no noise.
 *     ordered        false       Sibling order counts.
 *     ignore         a list      Hide a property, a `Class.Property` or a path pattern.
 *     only           a list      Hide all that is outside these path patterns.
 *     scriptable     false       Hide what a Studio plugin cannot read.
 *     tolerance      0           Floats no further apart than this are equal.
 *   Reports
 *     format         text        text, json, stat, markdown, html, or summary (one line).
 *     color          false       Use terminal colours.
 *     verbose        false       Group nothing and shorten nothing.
 *     hunks          true        Show the changed lines of scripts, and do not just count them.
 *     context        3           Lines around each change in a script.
 *   Merging
 *     ours           a list      Ours wins each conflict at or below these paths, which may end
 *                                in a property. "*" is everywhere. The longest path decides.
 *     theirs         a list      The same for theirs.
 *     either-side    a list      A property, `Class.Property` or `@Attribute` for which either
 *                                side's value will do, so that it never conflicts.
 *     make-base      false       The sides are two common ancestors, and the result is only for
 *                                the base of another merge, which conflicts where they did.
 *   Writing
 *     encoding       auto        binary, xml, or auto: by the file's extension.
 *     compression    lz4         lz4, zstd or none, for the binary encoding.
 *   Running
 *     threads        0           The most that one call uses; 0 is one for each core. No result
 *                                depends on it.
 */
typedef struct gd_options gd_options;

/* A copy of `base`, which may be NULL. */
GD_API gd_status gd_options_new(const gd_options* base, gd_options** options, gd_error** error);
GD_API void gd_options_free(gd_options* options);
GD_API gd_status gd_options_set(gd_options* options, const char* name, size_t name_size,
                                const char* value, size_t value_size, gd_error** error);

/* Sets what a config file holds. No other call looks at a config file. */
GD_API gd_status gd_options_read_config(gd_options* options, const char* path, size_t path_size,
                                        gd_error** error);
/* The same for the nearest `.goldendiff.toml`: beside or above the file or folder at `path`, or
 * else in or above the working folder. Neither `path` nor a config file need exist. */
GD_API gd_status gd_options_find_config(gd_options* options, const char* path, size_t path_size,
                                        gd_error** error);

/* Called every few milliseconds of a long call, from any of its threads, one at a time.
 * `total` is 0 where it is not known. The names of stages are for people, and may change. */
typedef int (*gd_progress_fn)(void* user, const char* stage, size_t stage_size, uint64_t done,
                              uint64_t total);
GD_API gd_status gd_options_set_progress(gd_options* options, gd_progress_fn progress, void* user,
                                         gd_error** error);

/* ---- Documents ------------------------------------------------------------------------------- */

/* A model, a place or a golden. It never changes. */
typedef struct gd_document gd_document;

typedef int32_t gd_encoding;
enum {
  GD_ENCODING_NONE = 0, /* An empty file, or a document made in memory. */
  GD_ENCODING_BINARY = 1,
  GD_ENCODING_XML = 2,
  GD_ENCODING_GOLDEN = 3
};

/* The content decides the encoding, and an empty file is an empty model. `path` may name a pipe,
 * and "-" is standard input. */
GD_API gd_status gd_document_open(const char* path, size_t path_size, const gd_options* options,
                                  gd_document** document, gd_error** error);
/* The same for bytes in memory. Messages call them `name`, which may be empty. */
GD_API gd_status gd_document_decode(const void* data, size_t size, const char* name,
                                    size_t name_size, const gd_options* options,
                                    gd_document** document, gd_error** error);
GD_API void gd_document_free(gd_document* document);

GD_API gd_encoding gd_document_encoding(const gd_document* document);
/* 1 if it still holds the folder GoldendiffConflicts, which a merge with conflicts leaves. */
GD_API int gd_document_has_conflicts(const gd_document* document);
/* What the reader ignored or coerced, each with its place in the file. */
GD_API size_t gd_document_warning_count(const gd_document* document);
GD_API const char* gd_document_warning(const gd_document* document, size_t index, size_t* size);

/* Writes the golden text, or with format=json the `model` JSON of RobloxAPI/testfiles. */
GD_API gd_status gd_document_dump(const gd_document* document, const gd_options* options,
                                  gd_write_fn write, void* user, gd_error** error);
/* Writes a file's bytes, losing nothing. encoding=auto keeps XML as XML, and is otherwise binary.
 * A document read from a golden cannot be encoded. */
GD_API gd_status gd_document_encode(const gd_document* document, const gd_options* options,
                                    gd_write_fn write, void* user, gd_error** error);
/* Encodes to a file, as gd_file_write writes it. Opening and then saving converts a file. */
GD_API gd_status gd_document_save(const gd_document* document, const char* path, size_t path_size,
                                  const gd_options* options, gd_error** error);

/* Writes a line for each value that gd_document_save would have to guess, or with an empty path
 * gd_document_encode. A binary file gives a property to every instance of a class, so one that only
 * some have, and whose default is not known, takes the commonest value. Usually there is none. */
GD_API gd_status gd_document_save_warnings(const gd_document* document, const char* path,
                                           size_t path_size, const gd_options* options,
                                           gd_write_fn write, void* user, gd_error** error);

/* Replaces a file in one step. After a failure the file is as it was. */
GD_API gd_status gd_file_write(const char* path, size_t path_size, const void* data, size_t size,
                               gd_error** error);

/* ---- Instances ------------------------------------------------------------------------------- */

/* A document numbers its instances from 0 in file order, each before its descendants. Noise is
 * among them. GD_NO_INSTANCE also stands for the parent of the roots. */
typedef uint32_t gd_instance;
#define GD_NO_INSTANCE UINT32_MAX

GD_API uint32_t gd_document_instance_count(const gd_document* document);
/* The first instance at a path such as `Workspace.Car["Drive v2"]`. If there is none, the call
 * succeeds and gives GD_NO_INSTANCE. */
GD_API gd_status gd_document_find(const gd_document* document, const char* path, size_t path_size,
                                  gd_instance* instance, gd_error** error);

GD_API gd_instance gd_instance_parent(const gd_document* document, gd_instance instance);
GD_API gd_instance gd_instance_first_child(const gd_document* document, gd_instance instance);
GD_API gd_instance gd_instance_next_sibling(const gd_document* document, gd_instance instance);
GD_API const char* gd_instance_class_name(const gd_document* document, gd_instance instance,
                                          size_t* size);
GD_API const char* gd_instance_name(const gd_document* document, gd_instance instance,
                                    size_t* size);
/* Writes the path as Luau spells it. */
GD_API gd_status gd_instance_path(const gd_document* document, gd_instance instance,
                                  gd_write_fn write, void* user, gd_error** error);

/* ---- Values ---------------------------------------------------------------------------------- */

typedef struct gd_values gd_values; /* A list of named values. */
typedef struct gd_value gd_value;

/* Each of these lists is sorted by name. Properties have their API names, and include those at
 * their defaults, saved or not. A tag is a string that is also its own name. */
GD_API gd_status gd_instance_properties(const gd_document* document, gd_instance instance,
                                        gd_values** values, gd_error** error);
GD_API gd_status gd_instance_attributes(const gd_document* document, gd_instance instance,
                                        gd_values** values, gd_error** error);
GD_API gd_status gd_instance_tags(const gd_document* document, gd_instance instance,
                                  gd_values** values, gd_error** error);

GD_API void gd_values_free(gd_values* values);
GD_API size_t gd_values_count(const gd_values* values);
GD_API const gd_value* gd_values_at(const gd_values* values, size_t index);
GD_API const gd_value* gd_values_find(const gd_values* values, const char* name, size_t name_size);

/* The kind says which functions read a value. The others give zero, nothing or GD_NO_INSTANCE. */
typedef int32_t gd_kind;
enum {
  GD_KIND_NONE = 0,     /* Absent, or nil. */
  GD_KIND_BOOL = 1,     /* gd_value_integer: 0 or 1. */
  GD_KIND_INTEGER = 2,  /* gd_value_integer. Also BrickColor, and the bits of Faces and Axes. */
  GD_KIND_FLOAT = 3,    /* gd_value_numbers, of which there is one. */
  GD_KIND_STRING = 4,   /* gd_value_string. Also a blob, and the URI of a Content. */
  GD_KIND_INSTANCE = 5, /* gd_value_instance. */
  GD_KIND_ENUM = 6,     /* gd_value_integer; gd_value_string is the item's name, if known. */
  GD_KIND_NUMBERS = 7,  /* gd_value_numbers, in the order below. */
  GD_KIND_OPAQUE = 8    /* Only gd_value_text: a UniqueId, an unknown type, a blob's hash. */
};
/*   Vector2, Vector3 (and int16)  x, y[, z]
 *   Color3                        r, g, b, from 0 to 1
 *   CFrame                        x, y, z, R00, R01, R02, R10, R11, R12, R20, R21, R22
 *   UDim, UDim2                   scale, offset; for x, then y
 *   Ray                           origin, direction
 *   NumberRange, Rect             min, max
 *   NumberSequence                time, value, envelope; for each keypoint
 *   ColorSequence                 time, r, g, b; for each keypoint
 *   PhysicalProperties            density, friction, elasticity, friction weight, elasticity
 *                                 weight, acoustic absorption
 *   Font                          weight, style; gd_value_string is the family
 *   TweenInfo                     time, easing style, easing direction, repeat count, reverses,
 *                                 delay */

GD_API const char* gd_value_name(const gd_value* value, size_t* size);
GD_API gd_kind gd_value_kind(const gd_value* value);
/* Roblox's name for the type, such as "Vector3". For an enum it is the enum's name, if known. A
 * GD_KIND_STRING is "string" if it is meant as text, and "BinaryString" if it is a blob. */
GD_API const char* gd_value_type(const gd_value* value, size_t* size);
GD_API int64_t gd_value_integer(const gd_value* value);
GD_API const double* gd_value_numbers(const gd_value* value, size_t* count);
GD_API const char* gd_value_string(const gd_value* value, size_t* size);
GD_API gd_instance gd_value_instance(const gd_value* value);
/* Writes the value on one line, as a golden spells it. */
GD_API gd_status gd_value_text(const gd_value* value, gd_write_fn write, void* user,
                               gd_error** error);

/* Writes any bytes as one line that is safe to show: control characters and invalid UTF-8 become
 * escapes. Reports and messages are like that already; names and string values are not. */
GD_API gd_status gd_printable(const char* text, size_t size, gd_write_fn write, void* user,
                              gd_error** error);

/* ---- Diffs ----------------------------------------------------------------------------------- */

typedef struct gd_diff gd_diff;

typedef int32_t gd_side;
enum { GD_OLD = 0, GD_NEW = 1 };

GD_API gd_status gd_diff_documents(const gd_document* old_document, const gd_document* new_document,
                                   const gd_options* options, gd_diff** diff, gd_error** error);
/* Opens the two files, both at once where that is faster, and compares them. */
GD_API gd_status gd_diff_files(const char* old_path, size_t old_path_size, const char* new_path,
                               size_t new_path_size, const gd_options* options, gd_diff** diff,
                               gd_error** error);
GD_API void gd_diff_free(gd_diff* diff);

GD_API gd_status gd_diff_document(const gd_diff* diff, gd_side side, gd_document** document,
                                  gd_error** error);
/* Zero exactly when the documents are equal. */
GD_API size_t gd_diff_change_count(const gd_diff* diff);
/* Differences in noise, in what is ignored, and within the tolerance. */
GD_API uint64_t gd_diff_hidden_count(const gd_diff* diff);
/* How many of one side's values the option `scriptable` left out. */
GD_API uint64_t gd_diff_unchecked_count(const gd_diff* diff, gd_side side);
/* What may make the result other than was meant, such as an `only` that matches nothing. */
GD_API size_t gd_diff_warning_count(const gd_diff* diff);
GD_API const char* gd_diff_warning(const gd_diff* diff, size_t index, size_t* size);
GD_API gd_status gd_diff_report(const gd_diff* diff, const gd_options* options, gd_write_fn write,
                                void* user, gd_error** error);

/* A change is one operation, and `index` counts from 0. A subtree added, removed or moved is one
 * change, and a changed class is a set of "ClassName". */
typedef int32_t gd_operation;
enum {
  GD_OPERATION_ADD = 1,
  GD_OPERATION_REMOVE = 2,
  GD_OPERATION_MOVE = 3,
  GD_OPERATION_RENAME = 4,
  GD_OPERATION_SET = 5,
  GD_OPERATION_REORDER = 6
};

GD_API gd_operation gd_change_operation(const gd_diff* diff, size_t index);
/* In that side's document. An addition has no old instance, and a removal no new one. A set of
 * something in the file beside its instances, such as an unknown chunk, has neither. */
GD_API gd_instance gd_change_instance(const gd_diff* diff, size_t index, gd_side side);
/* How many instances come or go with an added or removed one. */
GD_API uint32_t gd_change_descendant_count(const gd_diff* diff, size_t index);
/* What a set changes: a property, an attribute as "@Name", or "Tags" (joined by NUL). */
GD_API const char* gd_change_property(const gd_diff* diff, size_t index, size_t* size);
/* Two values, at GD_OLD and GD_NEW. Both are GD_KIND_NONE unless the change is a set. */
GD_API gd_status gd_change_values(const gd_diff* diff, size_t index, gd_values** values,
                                  gd_error** error);

/* ---- History --------------------------------------------------------------------------------- */

/* These work on revisions that the caller has decoded, and know nothing of git. */

/* Like gd_document_find, but a path that several instances have is GD_ERROR_ARGUMENT, and the
 * message lists them. A number picks one, as in goldens and reports: `Car.Wheel #2`. */
GD_API gd_status gd_document_select(const gd_document* document, const char* path, size_t path_size,
                                    const gd_options* options, gd_instance* instance,
                                    gd_error** error);

/* The instances, with their descendants, as a model that Studio can insert. Its warnings name each
 * reference that left the model and was cleared, and each service that became a Folder. */
GD_API gd_status gd_document_extract(const gd_document* document, const gd_instance* instances,
                                     size_t count, const gd_options* options, gd_document** model,
                                     gd_error** error);
/* A copy of `document` in which these instances of `earlier`, with their descendants, are as they
 * were there. Its warnings say what could not be. Unless `replaced` is NULL, it receives `count`
 * instances of `document`: the present form of each, or GD_NO_INSTANCE if it had none. */
GD_API gd_status gd_document_restore(const gd_document* document, const gd_document* earlier,
                                     const gd_instance* instances, size_t count,
                                     const gd_options* options, gd_instance* replaced,
                                     gd_document** result, gd_error** error);

/* The values that a golden shows for the instance, named as by gd_change_property. Each call looks
 * at the whole document. */
GD_API gd_status gd_instance_content(const gd_document* document, gd_instance instance,
                                     const gd_options* options, gd_values** values,
                                     gd_error** error);

/* What an instance of that side is on the other, or GD_NO_INSTANCE if it is not there. */
GD_API gd_instance gd_diff_partner(const gd_diff* diff, gd_side side, gd_instance instance);
/* 1 if the files fit another answer to that about as well. */
GD_API int gd_diff_in_doubt(const gd_diff* diff, gd_side side, gd_instance instance);
/* The changes at or below an old and a new instance. One may be GD_NO_INSTANCE, and if both are,
 * that is everywhere. Unless `property` is empty, only its changes stay, with the addition or
 * removal of the two. "Name" stands for renames, and "Parent" for moves. */
GD_API gd_status gd_diff_narrow(const gd_diff* diff, gd_instance old_instance,
                                gd_instance new_instance, const char* property,
                                size_t property_size, gd_diff** narrowed, gd_error** error);

/* A cause is one thing that the author did, such as dragging a model. Each change is in exactly one
 * cause, and those that matter most come first. Causes are guesses, so a later release may group a
 * diff otherwise, and may add kinds. docs/reference/reports.md lists the kinds and their facts. */
typedef struct gd_causes gd_causes;

GD_API gd_status gd_diff_causes(const gd_diff* diff, const gd_options* options, gd_causes** causes,
                                gd_error** error);
GD_API void gd_causes_free(gd_causes* causes);
GD_API size_t gd_causes_count(const gd_causes* causes);
/* A word such as "scaled"; one line for people; and a JSON object such as {"scale": 2, ...}. */
GD_API const char* gd_cause_kind(const gd_causes* causes, size_t index, size_t* size);
GD_API const char* gd_cause_text(const gd_causes* causes, size_t index, size_t* size);
GD_API const char* gd_cause_facts(const gd_causes* causes, size_t index, size_t* size);
/* The indexes of its changes, in order. The array lives as long as `causes`. */
GD_API const uint32_t* gd_cause_changes(const gd_causes* causes, size_t index, size_t* count);

/* How many things of one kind came into the file: "script", "asset", "require", "loadstring",
 * "getfenv", "remote" or "setting". Every report lists them. */
GD_API gd_status gd_diff_count_arrivals(const gd_diff* diff, const char* kind, size_t kind_size,
                                        size_t* count, gd_error** error);

/* ---- Diffs of many files --------------------------------------------------------------------- */

/* Named diffs that make one report. */
typedef struct gd_diff_list gd_diff_list;

GD_API gd_status gd_diff_list_new(gd_diff_list** list, gd_error** error);
/* Compares the models, places and goldens below two folders by their relative paths, skipping
 * hidden files and folders. A file that cannot be read is an entry, and does not fail the call. */
GD_API gd_status gd_diff_folders(const char* old_path, size_t old_path_size, const char* new_path,
                                 size_t new_path_size, const gd_options* options,
                                 gd_diff_list** list, gd_error** error);
GD_API void gd_diff_list_free(gd_diff_list* list);

/* An added file has an empty old name, and a removed file an empty new name; the diff is then
 * against an empty model. Two different names are a rename. */
GD_API gd_status gd_diff_list_add(gd_diff_list* list, const char* old_name, size_t old_name_size,
                                  const char* new_name, size_t new_name_size, const gd_diff* diff,
                                  gd_error** error);
GD_API gd_status gd_diff_list_add_unreadable(gd_diff_list* list, const char* name, size_t name_size,
                                             const char* message, size_t message_size,
                                             gd_error** error);

/* Files that are changed, added, removed or renamed. */
GD_API size_t gd_diff_list_different_count(const gd_diff_list* list);
GD_API size_t gd_diff_list_unreadable_count(const gd_diff_list* list);
/* Why each unreadable file is so. The string lives until the list next changes. */
GD_API const char* gd_diff_list_error(const gd_diff_list* list, size_t index, size_t* size);
/* The sum of gd_diff_count_arrivals over the files. */
GD_API gd_status gd_diff_list_count_arrivals(const gd_diff_list* list, const char* kind,
                                             size_t kind_size, size_t* count, gd_error** error);
GD_API gd_status gd_diff_list_report(const gd_diff_list* list, const gd_options* options,
                                     gd_write_fn write, void* user, gd_error** error);

/* ---- Diffs of sequences ---------------------------------------------------------------------- */

/* Receives each edit in order: old[old_begin, old_end) becomes new[new_begin, new_end). */
typedef int (*gd_edit_fn)(void* user, size_t old_begin, size_t old_end, size_t new_begin,
                          size_t new_end);

/* Myers' algorithm alone. The edits remove and add the fewest elements, exactly. Equal elements
 * have equal tokens, and small tokens are fastest. */
GD_API gd_status gd_myers_tokens(const uint32_t* old_tokens, size_t old_count,
                                 const uint32_t* new_tokens, size_t new_count,
                                 const gd_options* options, gd_edit_fn edit, void* user,
                                 gd_error** error);
/* The same for the lines of two texts, counted from 0. A line includes its "\n". */
GD_API gd_status gd_myers_lines(const char* old_text, size_t old_size, const char* new_text,
                                size_t new_size, const gd_options* options, gd_edit_fn edit,
                                void* user, gd_error** error);

/* ---- Merges ---------------------------------------------------------------------------------- */

typedef struct gd_merge gd_merge;

/* Applies to `ours` what `theirs` changed since `base`, by instance and property. None may be a
 * golden. A conflict does not fail the call. Of the options for comparing, only `tolerance` has
 * an effect: a change within it yields to the other side. */
GD_API gd_status gd_merge_documents(const gd_document* base, const gd_document* ours,
                                    const gd_document* theirs, const gd_options* options,
                                    gd_merge** merge, gd_error** error);
GD_API void gd_merge_free(gd_merge* merge);

/* Every clean change, and ours at each conflict. If there are conflicts, it also has a Folder named
 * GoldendiffConflicts, which points to each and holds theirs' version. */
GD_API gd_status gd_merge_document(const gd_merge* merge, gd_document** document, gd_error** error);
/* Without those that the options resolved. */
GD_API size_t gd_merge_conflict_count(const gd_merge* merge);
GD_API size_t gd_merge_warning_count(const gd_merge* merge);
GD_API const char* gd_merge_warning(const gd_merge* merge, size_t index, size_t* size);
/* Lists each conflict with its base, ours and theirs, with format=text or json. The text of a clean
 * merge is empty. */
GD_API gd_status gd_merge_report(const gd_merge* merge, const gd_options* options,
                                 gd_write_fn write, void* user, gd_error** error);

/* A conflict's `index` counts from 0, in the order of the report. Its texts are not Printable. */
typedef int32_t gd_conflict_field;
enum {
  GD_CONFLICT_KEY = 0,      /* Names it in every merge of the same three documents. */
  GD_CONFLICT_KIND = 1,     /* As in the JSON report: "property", "script", "removal"... */
  GD_CONFLICT_PATH = 2,     /* As Luau spells it. Empty for the file itself. */
  GD_CONFLICT_PROPERTY = 3, /* Empty if the conflict is about the whole instance. */
  GD_CONFLICT_BASE = 4,     /* These three are for people: a value, lines, or what a side did. */
  GD_CONFLICT_OURS = 5,
  GD_CONFLICT_THEIRS = 6,
  GD_CONFLICT_MARKED_SOURCE = 7 /* A whole script with git's conflict markers. Otherwise empty. */
};
GD_API const char* gd_conflict_text(const gd_merge* merge, size_t index, gd_conflict_field field,
                                    size_t* size);
/* Conflicts with one cause are adjacent, and have the same number. */
GD_API uint32_t gd_conflict_group(const gd_merge* merge, size_t index);
/* Writes the text report of `count` conflicts, from `index` on. */
GD_API gd_status gd_conflict_report(const gd_merge* merge, size_t index, size_t count,
                                    gd_write_fn write, void* user, gd_error** error);

typedef int32_t gd_choice;
enum {
  GD_CHOICE_OURS = 0,
  GD_CHOICE_THEIRS = 1,
  GD_CHOICE_BOTH = 2,  /* Keep both instances, or ours' lines and then theirs'. */
  GD_CHOICE_SOURCE = 3 /* A script's whole new source, which settles all of its conflicts. */
};
GD_API int gd_conflict_offers(const gd_merge* merge, size_t index, gd_choice choice);
/* Decides the conflict with this key in every merge that gets these options, whatever `ours` and
 * `theirs` say. Only GD_CHOICE_SOURCE reads `source`. A decision can uncover another conflict or
 * make one needless, so decide and merge again until none is left. That merge fails if the conflict
 * does not offer the choice. */
GD_API gd_status gd_options_decide(gd_options* options, const char* key, size_t key_size,
                                   gd_choice choice, const char* source, size_t source_size,
                                   gd_error** error);

/* ---- Test models ----------------------------------------------------------------------------- */

/* Within one release, the same seed gives the same result on every platform. */

/* A place that looks like a real one. */
GD_API gd_status gd_generate_place(uint64_t seed, uint32_t instance_count,
                                   const gd_options* options, gd_document** document,
                                   gd_error** error);
/* Plants edits in a copy of `source`, and shuffles its siblings. Writes the edits as JSON, unless
 * `write` is NULL. There are fewer than `edit_count` if the model has no room for more. */
GD_API gd_status gd_generate_edits(const gd_document* source, uint64_t seed, uint32_t edit_count,
                                   const gd_options* options, gd_document** document,
                                   gd_write_fn write, void* user, gd_error** error);
/* Visits one small model for each type of value. The name is safe as a file's, and the document
 * is yours to free. */
typedef int (*gd_model_fn)(void* user, const char* name, size_t name_size, gd_document* document);
GD_API gd_status gd_generate_edge_cases(const gd_options* options, gd_model_fn visit, void* user,
                                        gd_error** error);

/* ---- Suites ---------------------------------------------------------------------------------- */

/* What to test, and how: `x.rbxm` pairs with `x.rbxm.golden`. The settings are named after the
 * commands' flags. They are not options, so that no config file can run a command or skip a test.
 *
 *     path                a list  A folder to walk, a file, or for gd_suite_corpus the list.
 *     filter              a list  Test only the files whose path holds one of these.
 *     shard               1/1     Test only the Ith of N parts.
 *     exec                        A command to test in place of our decoder; {} is the file.
 *     timeout             60      Seconds that the command may take on one file.
 *     halt-on-failure     false   Skip the files after the first that fails.
 *     pass-with-no-tests  false
 *     prune               false   An update removes goldens that have no input.
 *     cache                       Where gd_suite_corpus clones; by default, the user's cache.
 */
typedef struct gd_suite gd_suite;
typedef struct gd_results gd_results;

GD_API gd_status gd_suite_new(gd_suite** suite, gd_error** error);
GD_API void gd_suite_free(gd_suite* suite);
GD_API gd_status gd_suite_set(gd_suite* suite, const char* name, size_t name_size,
                              const char* value, size_t value_size, gd_error** error);

/* A test that fails, or a file that cannot be read, is a result and does not fail these calls. */

/* Compares each file with its golden, and writes nothing. */
GD_API gd_status gd_suite_check(const gd_suite* suite, const gd_options* options,
                                gd_results** results, gd_error** error);

typedef int32_t gd_verdict;
enum { GD_VERDICT_SKIP = 0, GD_VERDICT_ACCEPT = 1, GD_VERDICT_REJECT = 2, GD_VERDICT_QUIT = 3 };
/* Is shown one failure, the `index`th of `count`, and sets *verdict. */
typedef int (*gd_review_fn)(void* user, const char* report, size_t report_size, size_t index,
                            size_t count, gd_verdict* verdict);
/* Writes each golden that is missing or differs, if `review` accepts it or is NULL. */
GD_API gd_status gd_suite_update(const gd_suite* suite, const gd_options* options,
                                 gd_review_fn review, void* user, gd_results** results,
                                 gd_error** error);

/* Tries every file of the list's sources, and compares the failures with the list's record. Unless
 * `update` is 0, it then lowers the record. */
GD_API gd_status gd_suite_corpus(const gd_suite* suite, int update, const gd_options* options,
                                 gd_results** results, gd_error** error);

GD_API void gd_results_free(gd_results* results);
GD_API int gd_results_ok(const gd_results* results); /* 1 if the run passed. */
/* With format=text, json or markdown. Diffs are as the options of the run made them. */
GD_API gd_status gd_results_report(const gd_results* results, const gd_options* options,
                                   gd_write_fn write, void* user, gd_error** error);
GD_API gd_status gd_results_junit(const gd_results* results, gd_write_fn write, void* user,
                                  gd_error** error);

/* Visits the units of an input file, from its golden and its own leading `#` lines, each after the
 * ancestors that it implies. A unit is a path of `count` names. The model is not decoded. */
typedef int (*gd_unit_fn)(void* user, int expected, const char* const* names,
                          const size_t* name_sizes, size_t count);
GD_API gd_status gd_units_visit(const char* path, size_t path_size, const gd_options* options,
                                gd_unit_fn visit, void* user, gd_error** error);

/* ---- Studio ---------------------------------------------------------------------------------- */

/* Writes what a script must read to make a `scriptable` golden, as JSON: for each class, a list of
 * [property, hint, default]. The hint is "integer", "float", "color3uint8", "reference" or empty.
 * The default is spelled as in a golden, or empty. Name, tags and attributes are not listed. */
GD_API gd_status gd_schema_scriptable_json(gd_write_fn write, void* user, gd_error** error);

#ifdef __cplusplus
} /* extern "C" */
#endif
/* NOLINTEND(modernize-*) */

#endif /* GOLDENDIFF_H_ */
