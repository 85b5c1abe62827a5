"""Makes a static library that holds its dependencies and shows only the C API."""

# Linking into one object first lets every other symbol be local, so that a program's own Abseil or
# zstd cannot clash with ours. Section groups are dissolved, or the program's linker would drop our
# copy of an inline function; "unique" symbols must be made weak before they can be made local.
_COMMAND = """
set -euo pipefail
archive=$1
object=${archive%.a}.o
shift
gcc -r -nostdlib -fuse-ld=bfd -Wl,--force-group-allocation -Wl,-Bstatic -o "$object" "$@"
nm "$object" | awk '$2 == "u" { print $3 }' >"$object.unique"
objcopy --weaken-symbol=none --weaken-symbols="$object.unique" --strip-debug "$object"
objcopy --wildcard --keep-global-symbol='gd_*' "$object"
ar rcsD "$archive" "$object"
rm "$object" "$object.unique"
"""

def _self_contained_archive_impl(ctx):
    archives = []
    arguments = []
    flags = []
    for linker_input in ctx.attr.library[CcInfo].linking_context.linker_inputs.to_list():
        flags += [flag for flag in linker_input.user_link_flags if flag.startswith("-l")]
        for library in linker_input.libraries:
            archive = library.pic_static_library or library.static_library
            archives.append(archive)
            if library.alwayslink:
                arguments += ["-Wl,--whole-archive", archive.path, "-Wl,--no-whole-archive"]
            else:
                arguments.append(archive.path)
    ctx.actions.run_shell(
        command = _COMMAND,
        arguments = [ctx.outputs.out.path] + arguments + flags,
        inputs = archives,
        outputs = [ctx.outputs.out],
        mnemonic = "MergeArchives",
        use_default_shell_env = True,
    )

self_contained_archive = rule(
    implementation = _self_contained_archive_impl,
    attrs = {
        "library": attr.label(providers = [CcInfo]),
        "out": attr.output(),
    },
)
