#!/usr/bin/env bash
# Installs the languages and tools named as arguments, where they are missing. For Debian and Ubuntu on amd64.
set -euo pipefail

has_clang_sanitizers() {
    clang -fsanitize=address,undefined -x c -o /dev/null - <<<'int main(void) { return 0; }'
}

missing=()
for language in "$@"; do
    case $language in
    c) gcc --version ;;
    cpp) g++ --version ;;
    go) go version ;;
    java) javac -version ;;
    javascript) node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' ;;
    python) python3 --version ;;
    rust) rustc --version && cc --version ;;
    make | clang | valgrind) "$language" --version ;;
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

# The plain golang package is too old on Ubuntu 22.04, which has newer ones under their own names.
install_go() {
    local package
    package=$(newest '^golang-1\.[0-9]+-go$')
    apt_install "$package"
    package=${package%-go}
    as_root ln -sf "/usr/lib/go-${package#golang-}/bin/go" /usr/local/bin/go
}

# Ubuntu 22.04 has only Node.js 12, so there it comes from its makers.
install_node() {
    local version site=https://nodejs.org/dist/latest-v22.x folder line
    version=$(apt-cache show --no-all-versions nodejs | sed -n 's/^Version: \([0-9]*:\)\?\([0-9]*\).*/\2/p')
    if ((${version:-0} >= 18)); then
        apt_install nodejs
        return
    fi
    apt_install ca-certificates curl
    folder=$(mktemp -d)
    line=$(curl -fsSL --retry 3 "$site/SHASUMS256.txt" | grep 'linux-x64\.tar\.gz$')
    curl -fsSL --retry 3 -o "$folder/${line##* }" "$site/${line##* }"
    (cd "$folder" && sha256sum --check <<<"$line")
    as_root tar -xzf "$folder/${line##* }" -C /usr/local --strip-components=1 --no-same-owner --wildcards '*/bin/node'
    rm -r "$folder"
}

as_root apt-get update -qq
for language in "${missing[@]}"; do
    case $language in
    c) apt_install gcc libc6-dev ;;
    cpp) apt_install g++ ;;
    go) install_go ;;
    java) apt_install "$(newest '^openjdk-(17|21)-jdk-headless$' || echo default-jdk-headless)" ;;
    javascript) install_node ;;
    python) apt_install python3 ;;
    rust) apt_install rustc gcc libc6-dev ;;
    make | clang | valgrind) apt_install "$language" ;;
    apt:*) apt_install "${language#apt:}" ;;
    clang-sanitizers) has_clang_sanitizers 2>/dev/null || apt_install libclang-rt-dev ;; # an older Clang brings its own
    *)
        echo "this script cannot install $language" >&2
        exit 1
        ;;
    esac
done
