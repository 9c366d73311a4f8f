AllCops:
  TargetRubyVersion: 2.7
  NewCops: disable
  SuggestExtensions: false
Layout/LineLength:
  Max: 150
# The server is one block, as a method or a constant would be seen by the programs that it runs.
Metrics/BlockLength:
  Enabled: false
