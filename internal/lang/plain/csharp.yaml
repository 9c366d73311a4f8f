csharp:
  name: C#
  extensions: [.cs]
  tool: [dotnet]
  install: "install the .NET SDK, 6 or later (Ubuntu: apt install dotnet-sdk-8.0)"
  version: ["{tool}", --list-sdks]
  flags: [-optimize, -unsafe, -debug:embedded, -define:ONLINE_JUDGE, -warn:0]
  # dotnet build wants a network and a server, so this calls its compiler as a new console project would.
  build:
    - - sh
      - -ec
      - |
        home=$1; shift
        newest() { printf '%s\n' "$@" | sort -V | tail -n 1; }
        pack=$(newest "$home"/packs/Microsoft.NETCore.App.Ref/*)
        printf '"-r:%s"\n' "$pack"/ref/*/*.dll >{out}/libraries.rsp
        printf 'global using System%s;\n' '' .Collections.Generic .IO .Linq .Threading .Threading.Tasks >{out}/usings.cs
        printf '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s"}}}' "${pack##*/}" \
          >{out}/program.runtimeconfig.json
        exec "$0" "$(newest "$home"/sdk/*/Roslyn/bincore/csc.dll)" -nologo -out:{out}/program.dll @{out}/libraries.rsp {out}/usings.cs "$@"
      - "{tool}"
      - "{home}"
      - "{flags}"
      - "{sources}"
  run: ["{tool}", "{out}/program.dll"]
  env: [ONLINE_JUDGE=true, DOTNET_EnableDiagnostics=0, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1, DOTNET_EnableWriteXorExecute=0,
        DOTNET_gcConcurrent=0, DOTNET_GCgen0size=1000000, DOTNET_ROLL_FORWARD=Major]
  out_of_memory: [Out of memory., System.OutOfMemoryException]
  sample: |
    Console.WriteLine("ok");
