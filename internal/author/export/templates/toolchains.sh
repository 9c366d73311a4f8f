#!/usr/bin/env bash
# Installs the languages and tools named as arguments, where they are missing. For Debian and Ubuntu on amd64.
set -euo pipefail

has_clang_sanitizers() {
    clang -fsanitize=address,undefined -x c -o /dev/null - <<<'int main(void) { return 0; }'
}

missing=()
for language in "$@"; do
    case $language in
@CHECKS@
    make | clang | valgrind) "$language" --version ;;
    pip) python3 -m pip --version ;;
    npm) npm --version ;;
    maven) mvn --version ;;
    apt:*) dpkg-query -W -f '${Status}' "${language#apt:}" | grep 'ok installed' ;;
    clang-sanitizers) has_clang_sanitizers ;;
    *) false ;;
    esac >/dev/null 2>&1 || missing+=("$language")
done
if ((${#missing[@]} == 0)); then
    exit 0
fi

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_install() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# newest PATTERN prints the package of the highest version among those whose names match.
newest() {
    apt-cache search --names-only "$1" | cut -d ' ' -f 1 | sort -V | tail -n 1 | grep . || {
        echo "no package matches $1" >&2
        return 1
    }
}

@INSTALLERS@

as_root apt-get update -qq
for language in "${missing[@]}"; do
    case $language in
    @BUILTIN@) "install_$language" ;;
    make | clang | valgrind | npm | maven) apt_install "$language" ;;
    pip) apt_install python3-pip ;;
    apt:*) apt_install "${language#apt:}" ;;
    clang-sanitizers) has_clang_sanitizers 2>/dev/null || apt_install libclang-rt-dev ;; # an older Clang brings its own
    *)
        echo "this script cannot install $language" >&2
        exit 1
        ;;
    esac
done
