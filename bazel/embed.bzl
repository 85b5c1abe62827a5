"""Compiles files into a C++ library."""

load(":defs.bzl", "COPTS")

_HEADER = """#pragma once

#include <span>

#include "bazel/embedded_file.h"

namespace gd {
std::span<const EmbeddedFile> %s();
}
"""

# Arguments: the output, its header, the function, then a name and a path for each file.
_WRITE_SOURCE = r"""
set -euo pipefail
exec >"$1"
echo "#include \"$2\""
echo "using namespace std::string_view_literals;"
echo "std::span<const gd::EmbeddedFile> gd::$3() {"
echo "static constexpr EmbeddedFile kFiles[] = {"
shift 3
while (($#)); do
  echo "{\"$1\", \"\"sv"
  od -An -v -tx1 "$2" | sed 's/  */ /g; s/ $//; s/ /\\x/g; s/.*/"&"/'
  echo "},"
  shift 2
done
echo "};"
echo "return kFiles;"
echo "}"
"""

def _embedded_source_impl(ctx):
    ctx.actions.write(ctx.outputs.header, _HEADER % ctx.attr.function)
    header = "%s/%s" % (ctx.label.package, ctx.outputs.header.basename)
    arguments = [ctx.outputs.source.path, header, ctx.attr.function]
    for file in ctx.files.srcs:
        _, inside, name = file.short_path.partition(ctx.label.package + "/")
        arguments += [name if inside else file.basename, file.path]
    ctx.actions.run_shell(
        command = _WRITE_SOURCE,
        arguments = arguments,
        inputs = ctx.files.srcs,
        outputs = [ctx.outputs.source],
        mnemonic = "EmbedFiles",
        use_default_shell_env = True,
    )

_embedded_source = rule(
    implementation = _embedded_source_impl,
    attrs = {
        "function": attr.string(),
        "header": attr.output(),
        "source": attr.output(),
        "srcs": attr.label_list(allow_files = True, allow_empty = False),
    },
)

def gd_embed(name, function, srcs, **kwargs):
    """A library whose header, `NAME.h`, declares `std::span<const gd::EmbeddedFile> FUNCTION()`.

    Args:
      name: the library's name.
      function: the function's name, in namespace `gd`.
      srcs: the files, text or binary, in order. One from another package has its base name as path.
      **kwargs: passed to `cc_library`.
    """
    _embedded_source(
        name = name + "_source",
        srcs = srcs,
        function = function,
        header = name + ".h",
        source = name + ".cc",
    )
    native.cc_library(
        name = name,
        srcs = [name + ".cc"],
        hdrs = [name + ".h"],
        copts = COPTS,
        linkstatic = True,
        deps = ["//bazel:embedded_file"],
        **kwargs
    )
