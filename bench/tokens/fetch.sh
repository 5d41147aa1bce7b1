#!/bin/sh
# Unpacks the o200k ranks, and the Debian packages whose texts are counted, into a folder.
set -eu
mkdir -p "${1:?usage: fetch.sh FOLDER}"
cd "$1"
tar xzf "$(npm pack --silent js-tiktoken@1.0.21)"
apt-get download coreutils git vim-runtime libpython3.11-stdlib libgtest-dev libsqlite3-dev \
  librapidcheck-dev
for package in ./*.deb; do dpkg -x "$package" .; done
