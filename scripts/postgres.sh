#!/usr/bin/env bash
set -euo pipefail

usage() {
  cat <<'TEXT'
A throw-away PostgreSQL for tests and benchmarks, which listens only on a socket in its own folder.

usage: postgres.sh start FOLDER     makes it if it is new, starts it, and prints its URL
       postgres.sh crash FOLDER     ends it at once, with no checkpoint
       postgres.sh sql FOLDER SQL   runs that as the superuser
       postgres.sh with COMMAND...  runs that with the URL of a new one in $SAYSO_TEST_POSTGRES

./test installs the programs into $SAYSO_TEST_CACHE/postgres.
TEXT
}

bin=${SAYSO_TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sayso-test}/postgres/bin
password=correct-horse-battery

# PostgreSQL refuses to run as root. In a user namespace, root keeps its files under another name.
run() {
  local as_nobody=()
  if ((EUID == 0)); then as_nobody=(unshare --user --map-user=65534 --map-group=65534); fi
  env -i PATH="$PATH" "${as_nobody[@]}" "$bin/$1" "${@:2}"
}

sql() {
  run psql --no-psqlrc --quiet --tuples-only --no-align --host="$folder" --username=postgres \
    --dbname="${2-memory}" --command="$1"
}

launch() { run pg_ctl start --silent --pgdata="$folder/data" --log="$folder/log" --timeout=300; }

create() {
  run initdb --no-sync --no-locale --encoding=UTF8 --username=postgres "$folder/data" >/dev/null 2>&1
  printf "listen_addresses = ''\nunix_socket_directories = '%s'\n%s\n" "$folder" "${1-}" \
    >>"$folder/data/postgresql.conf"
  printf 'local all postgres trust\nlocal all all scram-sha-256\n' >"$folder/data/pg_hba.conf"
  launch
  sql "CREATE ROLE sayso LOGIN PASSWORD '$password'" postgres
  sql "CREATE DATABASE memory OWNER sayso" postgres
  sql "CREATE EXTENSION vector"
}

crash() { run pg_ctl stop --silent --pgdata="$folder/data" --mode=immediate; }

url() { echo "postgres://sayso:$password@/memory?host=$folder"; }

if (($# < 2)); then usage >&2 && exit 2; fi
[[ -x $bin/postgres ]] || { echo "$bin/postgres is missing; run ./test" >&2 && exit 1; }
folder=$2
case $1 in
  start)
    if [[ -d $folder/data ]]; then launch; else create; fi
    url
    ;;
  crash) crash ;;
  sql) sql "$3" ;;
  with)
    folder=$(mktemp -d)
    trap 'crash; rm -rf "$folder"' EXIT
    # The tests wait for no lock, so nothing else may take one.
    create $'fsync = off\nautovacuum = off'
    SAYSO_TEST_POSTGRES=$(url) "${@:2}"
    ;;
  *) usage >&2 && exit 2 ;;
esac
