"""Rules shared by every C++ package: one library and one test program per folder."""

COPTS = [
    "-std=c++20",
    "-Wall",
    "-Wextra",
    "-Wno-missing-field-initializers",
    "-fvisibility=hidden",
    # Generated models and reported angles must have the same bits on every processor.
    "-ffp-contract=off",
]

# GoogleTest's macros take three times as long to compile with the optimizer.
TEST_COPTS = COPTS + ["-O0", "-U_FORTIFY_SOURCE", "-DGOLDENDIFF_TEST"]

def _joinable(name, srcs):
    """Returns `srcs` and `deps` that make one source file of many under `--define=joined=true`.

    A sanitizer instruments the same library templates again in every file, so that compiles in a
    quarter of the time. An optimized build saves about a third.
    """
    sources = [src for src in srcs if src.endswith(".cc")]
    if len(sources) < 2:
        return srcs, []
    native.genrule(
        name = name + "_joiner",
        outs = ["joined_%s.cc" % name],
        cmd = "printf '#include \"%s/%%s\"\\n' %s >$@" % (native.package_name(), " ".join(sources)),
    )
    native.cc_library(name = name + "_parts", textual_hdrs = sources)
    joined = ["joined_%s.cc" % name] + [src for src in srcs if src not in sources]
    return (
        select({"//bazel:joined": joined, "//conditions:default": srcs}),
        select({"//bazel:joined": [name + "_parts"], "//conditions:default": []}),
    )

def gd_library(name, deps = [], srcs = None, hdrs = None, copts = [], **kwargs):
    """A library built with the project's flags.

    Args:
      name: the target's name.
      deps: what it needs beyond Abseil.
      srcs: by default the folder's sources, apart from tests and `*_main.cc` programs.
      hdrs: by default the folder's headers.
      copts: further flags.
      **kwargs: passed to `cc_library`.
    """
    if srcs == None:
        srcs = native.glob(["*.cc"], exclude = ["*_test.cc", "*_main.cc"])
    srcs, parts = _joinable(name, srcs)
    native.cc_library(
        name = name,
        srcs = srcs,
        hdrs = native.glob(["*.h"]) if hdrs == None else hdrs,
        copts = COPTS + ["-include", "prelude.h"] + copts,
        linkstatic = True,
        deps = deps + ["//bazel:abseil", "//bazel:header_libraries", "//bazel:prelude"] + parts,
        **kwargs
    )

def gd_binary(name, srcs, deps = [], copts = [], **kwargs):
    """A program built with the project's flags."""
    native.cc_binary(
        name = name,
        srcs = srcs,
        copts = COPTS + ["-include", "prelude.h"] + copts,
        deps = deps + ["//bazel:prelude"],
        **kwargs
    )

def gd_test(name, deps = [], srcs = None, **kwargs):
    """One test program of the folder's `*_test.cc` files."""
    srcs, parts = _joinable(name, native.glob(["*_test.cc"]) if srcs == None else srcs)
    native.cc_test(
        name = name,
        srcs = srcs,
        copts = TEST_COPTS + ["-include", "test_prelude.h"],
        linkstatic = True,
        deps = deps + [
            "//bazel:test_prelude",
            "//testing/support",
            "@com_google_googletest//:gtest_main",
        ] + parts,
        **kwargs
    )
