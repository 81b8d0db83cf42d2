#!/usr/bin/env bash
# Writes, to the file named, the source of Debian's cpp-httplib library, of which Debian ships no static archive.
set -euo pipefail
output=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The system's package sources, as sources of source code, without changing its settings.
mkdir -p sources lists/partial
shopt -s nullglob
for list in /etc/apt/sources.list /etc/apt/sources.list.d/debian.*; do
  [[ ! -f $list ]] || sed -E 's/^(Types: )?deb( |$)/\1deb-src\2/' "$list" >"sources/${list##*/}"
done
apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/sources"
  -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" source "cpp-httplib=$(dpkg-query -W -f '${source:Version}' libcpp-httplib-dev)"
/usr/bin/python3 cpp-httplib-*/split.py --out split
cp split/httplib.cc "$output"
