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

def gd_library(name, deps = [], srcs = None, hdrs = None, copts = [], **kwargs):
    """A library of the folder's sources, apart from tests and `*_main.cc` programs."""
    native.cc_library(
        name = name,
        srcs = native.glob(["*.cc"], exclude = ["*_test.cc", "*_main.cc"]) if srcs == None else srcs,
        hdrs = native.glob(["*.h"]) if hdrs == None else hdrs,
        copts = COPTS + ["-include", "prelude.h"] + copts,
        linkstatic = True,
        deps = deps + ["//bazel:abseil", "//bazel:prelude"],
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
    native.cc_test(
        name = name,
        srcs = native.glob(["*_test.cc"]) if srcs == None else srcs,
        copts = TEST_COPTS + ["-include", "test_prelude.h"],
        linkstatic = True,
        deps = deps + [
            "//bazel:test_prelude",
            "//testdata/support",
            "@com_google_googletest//:gtest_main",
        ],
        **kwargs
    )
