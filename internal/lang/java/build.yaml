java:
  name: Java
  extensions: [.java]
  syntax: java
  tool: [javac]
  install: "install a JDK, 11 or later (Debian and Ubuntu: apt install default-jdk-headless)"
  locate: ["{tool}", "-J-XshowSettings:properties", -version]
  version: ["{tool}", -version]
  read: ["/etc/java*", /etc/crypto-policies]
  flags: [-encoding, UTF-8, "-proc:none", -nowarn, -XDstringConcat=inline]
  build:
    - ["{tool}", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", -J-Xms128m, -J-Xmx1g, -J-Xss64m, "{warm}",
       "{flags}", -cp, "{classpath}", -d, "{out}", "{sources}"]
  # The thresholds keep the JIT compiler from working on code that only start-up runs. Moving the class-data archive takes 14 ms.
  run: ["{home}/bin/java", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError",
        "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-XX:ActiveProcessorCount=1", "-XX:-UseContainerSupport",
        "-XX:Tier3InvocationThreshold=2000", "-XX:Tier3MinInvocationThreshold=1000", "-XX:Tier3CompileThreshold=10000",
        "-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0",
        "-Xmx{heap_mib}m", "-Xmn{young_mib}m", "-Xms{start_mib}m", "-Xss{stack_kib}k",
        -DONLINE_JUDGE=true, -Dfile.encoding=UTF-8, -Djava.io.tmpdir=., -Duser.name=student, "{warm}", "{run_flags}", -cp, "{classpath}", "{main}"]
  env: [ONLINE_JUDGE=true]
  out_of_memory: [java.lang.OutOfMemoryError]
  sample: |
    class Sample { public static void main(String[] args) {} }
