# Ubuntu 22.04 has only Node.js 12, so there it comes from its makers.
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
