"""How to build each pinned source: one `cc_library`, under the label that WORKSPACE gives it.

`srcs` and `hdrs` are patterns. `joined` maps a name to sources that compile as one file, `files`
are written into the source, and `replacements` edit it. The rest goes to `cc_library`, in a
package that has the source in its folder `source`.
"""

load(":abseil.bzl", "ABSEIL")

LIBRARIES = {
    "cli11": {"hdrs": ["include/**"], "includes": ["include"]},
    "com_google_absl": ABSEIL,
    "cpp_httplib": {
        "name": "httplib",
        "hdrs": ["httplib.h"],
        "includes": ["."],
        # Studio compresses what it posts.
        "defines": ["CPPHTTPLIB_ZLIB_SUPPORT"],
        "deps": ["@zlib"],
    },
    "fast_float": {"hdrs": ["include/**"], "includes": ["include"]},
    "libb2": {
        "srcs": ["src/blake2b-ref.c", "src/blake2-impl.h", "src/config.h"],
        "hdrs": ["src/blake2.h"],
        "includes": ["src"],
        "local_defines": ["SUFFIX="],
        "files": {"src/config.h": "#define NATIVE_LITTLE_ENDIAN 1\n"},
    },
    "libmd": {
        "srcs": ["src/md5.c"],
        "hdrs": ["include/md5.h"],
        "includes": ["include"],
        "replacements": {"src/md5.c": {"#include <config.h>": ""}},
    },
    "lz4": {
        "srcs": ["lib/lz4.c"],
        "hdrs": ["lib/lz4.h"],
        # Its folder also holds an old xxhash.h, which must not hide the real one.
        "strip_include_prefix": "source/lib",
        "local_defines": ["LZ4LIB_VISIBILITY="],
        "copts": ["-O3"],
    },
    "nlohmann_json": {"name": "json", "hdrs": ["include/**"], "includes": ["include"]},
    "pugixml": {
        "srcs": ["src/pugixml.cpp"],
        "hdrs": ["src/*.hpp"],
        "includes": ["src"],
        "defines": ["PUGIXML_NO_XPATH"],
    },
    "tomlplusplus": {"hdrs": ["include/**"], "includes": ["include"]},
    "utfcpp": {"hdrs": ["source/**"], "strip_include_prefix": "source/source", "include_prefix": "utf8cpp"},
    "xxhash": {"srcs": ["xxhash.c"], "hdrs": ["xxhash.h"], "includes": ["."], "copts": ["-O3"]},
    "zlib": {
        "srcs": [name + ".c" for name in "adler32 crc32 deflate inffast inflate inftrees trees zutil".split(" ")],
        "hdrs": ["*.h"],
        "includes": ["."],
    },
    "zstd": {
        "srcs": ["lib/%s/*.%s" % (part, end) for part in ["common", "compress", "decompress"] for end in ["c", "h"]] +
                ["lib/decompress/*.S"],
        "hdrs": ["lib/zstd.h", "lib/zstd_errors.h"],
        "includes": ["lib"],
        "local_defines": [
            "ZSTDERRORLIB_VISIBLE=",
            "ZSTDLIB_VISIBLE=",
            "ZSTD_TRACE=0",
        ],
    },
}
