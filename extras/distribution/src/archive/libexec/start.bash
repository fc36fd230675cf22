# Finds Java and starts Onsager on it. Both bin/onsager and a checkout's launcher source this file,
# with root set to the folder that holds examples/, and formats to that of the readers.

libexec=${BASH_SOURCE[0]%/*}
source "$libexec/sharing.bash"

fail() {
  echo "error: $1" >&2
  exit 2
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
bundled=false
[[ ! -f $libexec/runtime.bash ]] || { source "$libexec/runtime.bash" && bundled=true; }
command -v "$java" >/dev/null || fail "Cannot find $java. Install JDK 17 or later, or correct JAVA_HOME."

# Java decodes arguments and file names by the locale, and the plain C locale knows only ASCII. Java
# also falls back to it if any variable names a locale that is not installed; `locale` then complains.
case $(locale charmap 2>&1) in
  '' | ANSI_X3.4-1968 | *ASCII | *' '*) export LC_ALL=C.UTF-8 ;;
esac

# Java calls a user with no entry in the password file "?", and would keep caches in a folder of that name.
identity=()
id -un >/dev/null 2>&1 || identity=("-Duser.name=$EUID" "-Duser.home=${HOME:-/}")

user_options="${ONSAGER_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-} ${_JAVA_OPTIONS:-}"

# The default collector lets short-lived vectors pile up to several times the data. These options
# are not in jvm.options, since the JVM refuses two collectors and a small heap has no room for them.
collector=(-XX:+UseParallelGC -XX:MaxNewSize=64m)
own_choice='Use[[:alnum:]]+GC|-Xmn|NewSize|NewRatio|MaxRAM|MaxHeapSize|-Xmx[0-9]+[^0-9gG]|@|VMOptionsFile|Flags='
[[ ! "$user_options " =~ $own_choice ]] || collector=()

# No option silences the JVM's notice about the Vector API. It comes first, or after the JVM has
# echoed options from the environment or remarked on the class archive, under a tag that depends on
# its version. All that follows is passed on unbuffered, as is a progress bar, which has no line's end.
drop_start_up_notices() {
  local first line
  while IFS= read -r -n 1 first; do
    [[ $first != $'\r' ]] || { printf '\r' && exec cat; }
    line=''
    [[ -z $first ]] || IFS= read -r line || { printf '%s' "$first$line" && return; }
    line=$first$line
    case $line in
      'WARNING: Using incubator modules'*) exec cat ;;
      \[*\]\[cds* | \[*\]\[aot* | \[*\]*CDS*) ;;
      *) printf '%s\n' "$line" ;;
    esac
  done
}

# is_small ARGUMENT...: whether the command reads files, and under 5 MB of them. Packed ones count tenfold.
is_small() {
  local word last='' bytes=0 found=false
  case ${1:-} in
    --help | -h) return 0 ;;
    fit | predict | evaluate | show | export) ;;
    *) return 1 ;;
  esac
  for word in "${@:2}"; do
    if [[ $last != --@(model|report|path|output|plugins) && -e $word ]]; then
      [[ -f $word && -r $word ]] || return 1
      found=true
      case $word in
        *.gz | *.parq* | *.pq | *.xls?) bytes=$((bytes + 10 * $(wc -c <"$word"))) ;;
        *) bytes=$((bytes + $(wc -c <"$word"))) ;;
      esac
    fi
    last=$word
  done
  $found && ((bytes < 5000000))
}

# start JARS CACHE_FOLDER ARGUMENT...: the JARs are separated by colons.
start() {
  local classes=$1 cache=$2 terminal=false shown=false extra jars archive sharing=() tuning=(--add-modules=jdk.incubator.vector)
  shift 2
  # Small work ends before the Vector API's code is compiled, and is quicker in plain loops. Those
  # run well enough unoptimised, so only code that is ten times as hot as usual is compiled again.
  if is_small "$@"; then
    tuning=(-XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=6000
      -XX:Tier4CompileThreshold=150000 -XX:Tier4BackEdgeThreshold=400000)
  fi
  [[ ! -t 2 ]] || terminal=true
  [[ ! -t 1 ]] || shown=true
  read -r -a extra <<<"${ONSAGER_OPTS:-}"
  IFS=: read -r -a jars <<<"$classes"
  if $bundled; then
    use_runtime
  elif find_archive "$cache" "${jars[@]}" 2>/dev/null; then
    is_whole 2>/dev/null || make_archive "$classes" 3>&2 2>/dev/null
    ! is_whole 2>/dev/null || sharing=("-XX:SharedArchiveFile=$archive" -XX:+VerifySharedSpaces)
  fi
  $bundled || exec 2> >(drop_start_up_notices >&2)
  exec "$java" "@$libexec/jvm.options" "-Donsager.home=$root" "-Donsager.formats=$formats" \
    "-Donsager.stderr.terminal=$terminal" \
    "-Donsager.stdout.terminal=$shown" ${identity[@]+"${identity[@]}"} ${collector[@]+"${collector[@]}"} \
    "${tuning[@]}" ${sharing[@]+"${sharing[@]}"} ${extra[@]+"${extra[@]}"} \
    -cp "$classes" org.onsager.app.cli.Main "$@"
}
