# Class-data sharing: an archive of parsed classes, which the JVM maps instead of loading them one
# by one. It is only ever a cache: if anything is amiss, the JVM starts without it.
# Part of start.bash, whose variables it uses.

# find_archive FOLDER JAR...: sets archive to the name for this JDK and exactly these JARs.
find_archive() {
  local folder=$1 listing
  shift
  # The user's own choices about sharing come first, and some cannot be combined with an archive.
  case $user_options in
    *-Xshare* | *Shared* | *Archive* | *AOT*) return 1 ;;
  esac
  # The JVM would read a colon as the separator of two archives.
  [[ $folder == /* && $folder != *:* ]] || return 1
  [[ -d $folder ]] || (umask 077 && mkdir -p "$folder") || return 1
  # An archive is code, so nobody else's is trusted.
  [[ -O $folder ]] || return 1
  listing=$(LC_ALL=C TZ=UTC0 ls -dilLn "$(command -v "$java")" "$libexec/jvm.options" "$@" | cksum) || return 1
  archive=$folder/${listing%% *}.jsa
}

# The JVM verifies an archive's contents, but JDK 17 crashes on one that has been cut short.
is_whole() {
  [[ -f $archive && -f $archive.size && $(wc -c <"$archive") == "$(<"$archive.size")" ]]
}

# make_archive CLASS_PATH: makes $archive, unless another run is at it. That takes some seconds, which
# the first run on a machine is spared, since in a container it may be the only one.
make_archive() {
  local classes=$1 folder=${archive%/*} draft=$archive.draft
  [[ -e $folder/wanted ]] || { : >"$folder/wanted" && return 0; }
  # A draft outlives a failure, so that there is one attempt an hour at most.
  find "$folder" -maxdepth 1 -name '*.jsa.draft' -mmin +60 -exec rm -rf {} + || true
  mkdir "$draft" || return 0
  [[ $terminal == false ]] || echo "Preparing a quicker start, which is done once..." >&3
  (
    unset JDK_JAVA_OPTIONS JAVA_TOOL_OPTIONS _JAVA_OPTIONS ONSAGER_PLUGINS
    cd "$draft" &&
      "$java" "@$libexec/jvm.options" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList=list -cp "$classes" \
        org.onsager.app.cli.Rehearsal "$root/examples/data" "$draft" &&
      "$java" -XX:+UseG1GC -Xshare:dump -XX:SharedClassListFile=list -XX:SharedArchiveFile=classes -cp "$classes" &&
      wc -c <classes >"$archive.size" &&
      mv -f classes "$archive" &&
      cd "$folder" &&
      rm -rf "$draft" &&
      ls -t -- *.jsa | tail -n +5 | while read -r old; do rm -f "$old" "$old.size"; done
  ) </dev/null >/dev/null || true
}
