"""The pinned source of each dependency. This file is plain data, which `./dev release` reads too.

Each comes from its makers' `url`, or from the archive of a Debian source package. Debian repacks
some, so there are two checksums. The versions are Debian 12's wherever they decide the bytes that
we write, so that both builds write the same.
"""

PINS = {
    "cli11": {
        "url": "https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz",
        "sha256": "26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb",
        "debian_package": "cli11/bookworm",
        "debian_file": "cli11_2.1.2+ds.orig.tar.xz",
        "debian_sha256": "8143d20b688e98ccce8e24562d3b68e5f47c12e896c42c7ca8553dbde5bed55d",
        "license": "LICENSE",
    },
    "com_google_absl": {
        "url": "https://github.com/abseil/abseil-cpp/archive/refs/tags/20220623.1.tar.gz",
        "sha256": "91ac87d30cc6d79f9ab974c51874a704de9c2647c40f6932597329a282217ba8",
        "debian_package": "abseil/bookworm",
        "debian_file": "abseil_20220623.1.orig.tar.gz",
        "debian_sha256": "abfe2897f3a30edaa74bc34365afe3c2a3cd012091a97dc7e008f7016adcd5fe",
        "license": "LICENSE",
    },
    "cpp_httplib": {
        "url": "https://github.com/yhirose/cpp-httplib/archive/refs/tags/v0.18.7.tar.gz",
        "sha256": "b7b1e9e4e77565a5a9bc95e761d5df3e7c0e8ca37c90fd78b1b031bc6cb90fc1",
        "debian_package": "cpp-httplib/trixie",
        "debian_file": "cpp-httplib_0.18.7.orig.tar.xz",
        "debian_sha256": "c88f6495da71e778c82c22995b547a92ceb41cc4016f9028df67106a24b9210d",
        "license": "LICENSE",
    },
    "fast_float": {
        "url": "https://github.com/fastfloat/fast_float/archive/refs/tags/v3.9.0.tar.gz",
        "sha256": "a10443e13748291709b422b2da49fc6753a1a43bf24205d4600595dfe3d811bb",
        "debian_package": "fast-float/bookworm",
        "debian_file": "fast-float_3.9.0.orig.tar.gz",
        "debian_sha256": "a10443e13748291709b422b2da49fc6753a1a43bf24205d4600595dfe3d811bb",
        "license": "LICENSE-MIT",
    },
    "libb2": {
        "url": "https://github.com/BLAKE2/libb2/archive/refs/tags/v0.98.1.tar.gz",
        "sha256": "10053dbc2fa342516b780a6bbf6e7b2a2360b8d49c5ac426936bf3df82526732",
        "debian_package": "libb2/bookworm",
        "debian_file": "libb2_0.98.1.orig.tar.gz",
        "debian_sha256": "10053dbc2fa342516b780a6bbf6e7b2a2360b8d49c5ac426936bf3df82526732",
        "license": "COPYING",
    },
    "libmd": {
        "url": "https://archive.hadrons.org/software/libmd/libmd-1.0.4.tar.xz",
        "sha256": "f51c921042e34beddeded4b75557656559cf5b1f2448033b4c1eec11c07e530f",
        "debian_package": "libmd/bookworm",
        "debian_file": "libmd_1.0.4.orig.tar.xz",
        "debian_sha256": "f51c921042e34beddeded4b75557656559cf5b1f2448033b4c1eec11c07e530f",
        "license": "COPYING",
    },
    "lz4": {
        "url": "https://github.com/lz4/lz4/archive/refs/tags/v1.9.4.tar.gz",
        "sha256": "0b0e3aa07c8c063ddf40b082bdf7e37a1562bda40a0ff5272957f3e987e0e54b",
        "debian_package": "lz4/bookworm",
        "debian_file": "lz4_1.9.4.orig.tar.gz",
        "debian_sha256": "0b0e3aa07c8c063ddf40b082bdf7e37a1562bda40a0ff5272957f3e987e0e54b",
        "license": "lib/LICENSE",
    },
    "nlohmann_json": {
        "url": "https://github.com/nlohmann/json/archive/refs/tags/v3.11.2.tar.gz",
        "sha256": "d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273",
        "debian_package": "nlohmann-json3/bookworm",
        "debian_file": "nlohmann-json3_3.11.2.orig.tar.gz",
        "debian_sha256": "d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273",
        "license": "LICENSE.MIT",
    },
    "pugixml": {
        "url": "https://github.com/zeux/pugixml/archive/refs/tags/v1.13.tar.gz",
        "sha256": "5c5ad5d7caeb791420408042a7d88c2c6180781bf218feca259fd9d840a888e1",
        "debian_package": "pugixml/bookworm",
        "debian_file": "pugixml_1.13.orig.tar.gz",
        "debian_sha256": "5c5ad5d7caeb791420408042a7d88c2c6180781bf218feca259fd9d840a888e1",
        "license": "LICENSE.md",
    },
    "tomlplusplus": {
        "url": "https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.4.0.tar.gz",
        "sha256": "8517f65938a4faae9ccf8ebb36631a38c1cadfb5efa85d9a72e15b9e97d25155",
        "debian_package": "tomlplusplus/trixie",
        "debian_file": "tomlplusplus_3.4.0+ds.orig.tar.xz",
        "debian_sha256": "0ae736e13a49cc8a0aa7799705cf18bd93f5f56624613e6aa554b65fe2d72768",
        "license": "LICENSE",
    },
    "utfcpp": {
        "url": "https://github.com/nemtrif/utfcpp/archive/refs/tags/v4.0.5.tar.gz",
        "sha256": "ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf",
        "debian_package": "utfcpp/trixie",
        "debian_file": "utfcpp_4.0.5.orig.tar.gz",
        "debian_sha256": "ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf",
        "license": "LICENSE",
    },
    "xxhash": {
        "url": "https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz",
        "sha256": "3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c",
        "debian_package": "xxhash/bookworm",
        "debian_file": "xxhash_0.8.1.orig.tar.gz",
        "debian_sha256": "3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c",
        "license": "LICENSE",
    },
    "zlib": {
        "url": "https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz",
        "sha256": "9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23",
        "debian_package": "zlib/trixie",
        "debian_file": "zlib_1.3.dfsg+really1.3.1.orig.tar.gz",
        "debian_sha256": "60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb",
        "license": "LICENSE",
    },
    "zstd": {
        "url": "https://github.com/facebook/zstd/releases/download/v1.5.4/zstd-1.5.4.tar.gz",
        "sha256": "0f470992aedad543126d06efab344dc5f3e171893810455787d38347343a4424",
        "debian_package": "libzstd/bookworm",
        "debian_file": "libzstd_1.5.4+dfsg2.orig.tar.xz",
        "debian_sha256": "8cf4bbb65e77ec348d052c8d6230eba66d435bddf64c8b5be2fcb16880c19953",
        "license": "LICENSE",
    },
}

# Debian's source package has no built copy, so with Debian's sources we take its libjs-three.
THREEJS = {
    "url": "https://registry.npmjs.org/three/-/three-0.111.0.tgz",
    "sha256": "c0f06a76cad7d725a8a21d11d1de145e1f574d68cb130ab2f153e0c1c289bf41",
}
