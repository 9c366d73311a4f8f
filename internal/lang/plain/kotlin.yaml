kotlin:
  name: Kotlin
  extensions: [.kt]
  tool: [kotlinc]
  install: "install Java and Kotlin's compiler, kotlinc"
  locate: [sh, -ec, 'realpath "$0"; dirname "$(dirname "$(realpath "$(command -v java)")")"', "{tool}"]
  version: [cat, "{home}/build.txt"]
  read: ["/etc/java*", /etc/crypto-policies]
  flags: [-nowarn]
  # Only a jar with the runtime in it names the class that has main.
  build:
    - [java, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", -Xmx1g, -Xss64m, -cp, "{home}/lib/kotlin-compiler.jar",
       org.jetbrains.kotlin.cli.jvm.K2JVMCompiler, -include-runtime, -no-reflect, "{flags}", -d, "{out}/program.jar", "{sources}"]
  run: [java, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable",
        "-XX:ActiveProcessorCount=1", "-Xmx{heap_mib}m", "-Xmn{young_mib}m", "-Xss{stack_kib}k", -DONLINE_JUDGE=true,
        -Dfile.encoding=UTF-8, -Djava.io.tmpdir=., "{run_flags}", -jar, "{out}/program.jar"]
  env: [ONLINE_JUDGE=true]
  out_of_memory: [java.lang.OutOfMemoryError]
  sample: |
    fun main() { readlnOrNull() }
