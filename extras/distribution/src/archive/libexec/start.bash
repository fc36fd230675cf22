# Finds Java and starts Onsager on it. Both bin/onsager and a checkout's launcher source this file.

fail() {
  echo "error: $1" >&2
  exit 2
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || fail "Cannot find $java. Install JDK 17 or later, or correct JAVA_HOME."

# Java decodes arguments and file names by the locale, and the plain C locale knows only ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
esac

# No option silences the JVM's notice about the Vector API. It comes first, or after the JVM has
# echoed options from the environment; all that follows is passed on unbuffered.
drop_incubator_notice() {
  local line
  while IFS= read -r line; do
    [[ $line != 'WARNING: Using incubator modules'* ]] || exec cat
    printf '%s\n' "$line"
  done
  printf '%s' "$line"
}

# start MODULE_PATH HOME_OPTION ARGUMENT...
start() {
  local modules=$1 home_option=$2 terminal=false extra
  shift 2
  [[ ! -t 2 ]] || terminal=true
  read -r -a extra <<<"${ONSAGER_OPTS:-}"
  exec "$java" "@${BASH_SOURCE[0]%/*}/jvm.options" "$home_option" "-Donsager.stderr.terminal=$terminal" \
    ${extra[@]+"${extra[@]}"} --module-path "$modules" \
    --module org.onsager.app/org.onsager.app.cli.Main "$@" 2> >(drop_incubator_notice >&2)
}
