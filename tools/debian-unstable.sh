# shellcheck shell=bash
# For the installers beside it: packages of Debian's unstable and experimental suites, unpacked into a folder with their
# own C library and loader. The system is left as it is.

apt_install() {
  apt-get update -q >&2
  apt-get install -y -q --no-install-recommends "$@" >&2
}

# unpack_unstable TREE 'PACKAGE...' ['PACKAGE...']: the first come with all that they depend on, the second alone.
unpack_unstable() {
  local tree=$1 work mirror whole alone
  read -ra whole <<<"$2"
  read -ra alone <<<"${3:-}"
  # shellcheck disable=SC2016 # apt expands it
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$')
  work=$(mktemp -d)
  mkdir -p "$work"/{lists,cache/archives}/partial "$tree"
  printf 'deb %s %s main\n' "$mirror" sid "$mirror" experimental >"$work/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$work/sources.list" -o Dir::Etc::sourceparts=/dev/null
    -o "Dir::State::lists=$work/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$work/cache"
    -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update >&2
  "${apt[@]}" install -y --download-only --no-install-recommends "${whole[@]}" >&2
  [ ${#alone[@]} -eq 0 ] || (cd "$work/cache/archives" && "${apt[@]}" download "${alone[@]}" >&2)
  find "$work/cache/archives" -name '*.deb' -exec dpkg-deb -x {} "$tree" \;
  rm -r "$work"
}
