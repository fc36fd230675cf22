# Runs Onsager on the Java runtime and the AOT cache that the archive holds.
# Part of start.bash, whose variables it uses.

java=$root/runtime/bin/java
aot_cache=$root/lib/onsager.aot

# The cache is refused if the JARs come in another order, and the locale would decide that.
order_classes() {
  local LC_ALL=C
  printf -v classes '%s:' "$root"/lib/*.jar
  classes=${classes%:}
}

# Sets the class path and the options of start.
use_runtime() {
  order_classes
  # With an incubating module on the command line, the JVM would refuse the cache.
  tuning=("${tuning[@]/--add-modules=jdk.incubator.vector/-Donsager.vectors.load=true}")
  sharing=("@$libexec/runtime.options")
  case $user_options in
    # The JVM does not start with both a cache and one of these.
    *-Xshare* | *Shared* | *Archive* | *ClassList* | *AOTC*) ;;
    # It starts without a cache that does not suit, and need not say so.
    *) sharing+=("-XX:AOTCache=$aot_cache" '-Xlog:aot*=off,cds*=off:stderr') ;;
  esac
}
