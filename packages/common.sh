# What the scripts beside this file share. They run at the repository's root.
# shellcheck shell=bash disable=SC2034

# A field of [workspace.package].
manifest() {
    sed -n "s/^$1 = \"\(.*\)\".*/\1/p" Cargo.toml
}

version=$(manifest version)

# The platform, in the words of Node.js, which name our packages and archives.
case $(uname -s) in
    MINGW* | MSYS* | CYGWIN*) os=win32 program=mcprules.exe python=python scripts=Scripts ;;
    *) os=$(uname -s | tr '[:upper:]' '[:lower:]') program=mcprules python=python3 scripts=bin ;;
esac
# Git's shell for Windows on Arm may be emulated, and then tells so only in the system's name.
case $(uname -sm) in
    *aarch64 | *arm64 | *ARM64*) cpu=arm64 ;;
    *x86_64) cpu=x64 ;;
    *) cpu=$(uname -m) ;;
esac
archive=mcprules-$version-$os-$cpu.tar.gz

checksum() {
    if command -v sha256sum >/dev/null; then sha256sum -b "$1"; else shasum -b -a 256 "$1"; fi
}

# Cargo's build folder, which also keeps the tools that we install.
build_folder() {
    mkdir -p "${CARGO_TARGET_DIR:-target}"
    (cd "${CARGO_TARGET_DIR:-target}" && pwd)
}

# Puts a tool from PyPI on the PATH, unless it is there.
need_python_tool() {
    command -v "$1" >/dev/null && return
    local tools
    tools=$(build_folder)/tools/$1
    if [ ! -x "$tools/$scripts/$1" ]; then
        "$python" -m venv "$tools"
        "$tools/$scripts/pip" install --quiet --disable-pip-version-check "$1$2"
    fi
    PATH=$PATH:$tools/$scripts
}
