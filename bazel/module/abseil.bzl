"""The part of Abseil that we use, as one library."""

def _paths(folder, names):
    return ["absl/%s/%s.cc" % (folder, name) for name in names.split(" ")]

# Each list compiles as one file, in a fifth of the time that its files take one by one. Files that
# define the same private name are in different lists.
_JOINED = {
    "base": (
        _paths("base", "log_severity") +
        _paths("base/internal", "cycleclock low_level_alloc raw_logging spinlock spinlock_wait") +
        _paths("base/internal", "strerror sysinfo thread_identity throw_delegate unscaledcycleclock") +
        _paths("hash/internal", "city hash low_level_hash") +
        _paths("container/internal", "raw_hash_set") +
        _paths("profiling/internal", "exponential_biased")
    ),
    "cord": (
        _paths("strings", "cord cord_analysis cord_buffer") +
        _paths("strings/internal", "cord_internal cord_rep_btree_navigator cord_rep_btree_reader") +
        _paths("strings/internal", "cord_rep_consume cord_rep_crc cordz_functions cordz_handle") +
        _paths("status", "status status_payload_printer statusor")
    ),
    "cord_tree": _paths("strings/internal", "cord_rep_btree cordz_info"),
    "debugging": (
        _paths("debugging", "stacktrace") +
        _paths("debugging/internal", "address_is_readable elf_mem_image vdso_support")
    ),
    "format": (
        _paths("numeric", "int128") +
        _paths("strings/internal/str_format", "arg bind extension float_conversion output parser")
    ),
    "strings": (
        _paths("strings", "ascii charconv escaping match numbers str_cat str_replace str_split") +
        _paths("strings/internal", "charconv_bigint escaping memutil utf8")
    ),
    "threads": (
        _paths("synchronization", "mutex") +
        _paths("synchronization/internal", "create_thread_identity graphcycles per_thread_sem waiter")
    ),
    "time": _paths("time", "clock duration time"),
    "zones": _paths(
        "time/internal/cctz/src",
        "time_zone_fixed time_zone_if time_zone_impl time_zone_info time_zone_libc " +
        "time_zone_lookup zone_info_source",
    ),
}

ABSEIL = {
    "name": "all",
    "joined": _JOINED,
    "srcs": _paths("strings/internal", "charconv_parse cord_rep_ring") + _paths("time/internal/cctz/src", "time_zone_posix"),
    "hdrs": ["absl/**/*.h", "absl/**/*.inc"],
    "copts": ["-std=c++20"],
    "includes": ["."],
    "replacements": {
        # A namespace of its own, so that a program can also link another Abseil.
        "absl/base/options.h": {"NAMESPACE_NAME lts_20220623": "NAMESPACE_NAME lts_20220623_goldendiff"},
        # Only reports of deadlocks name functions, and on Windows that would load a large library.
        "absl/synchronization/mutex.cc": {"symbolizer(absl::Symbolize)": "symbolizer"},
        # We never ask for the local time zone, which would need Apple's SDK.
        "absl/time/internal/cctz/src/time_zone_lookup.cc": {"#if defined(__APPLE__)": "#if 0"},
    },
}
