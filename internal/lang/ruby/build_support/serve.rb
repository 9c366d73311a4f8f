# frozen_string_literal: true

# Forks for each case, as a sandbox.Server. It defines no name that a program could see. Status 1 asks for a new process.
load(lambda do
  wait4, prctl = { 'x86_64' => [61, 157], 'aarch64' => [260, 167] }.fetch(RUBY_PLATFORM[/\A\w+/])
  restrict_self = 446
  end_with_parent = [1, 9]
  any_child_now = 0x40000001
  requests = IO.for_fd(20, 'rb')
  answers = IO.for_fd(21, 'wb')
  ruleset = (IO.for_fd(22) if File.symlink?('/proc/self/fd/22'))

  # Ruby's own wait tells neither the time nor the memory of one child.
  ending = "\0".b * 152 # a wait status, and a struct rusage
  wait = lambda do |pid, flags|
    address = [ending].pack('P').unpack1('J')
    syscall(wait4, pid, address, flags, address + 8)
  rescue Errno::EINTR
    retry
  rescue Errno::ECHILD
    nil
  end

  GC.start # or each child would copy the pages that a collection touches
  answers.syswrite("0\n")
  loop do
    begin
      requests.sysread(1) # no more, so that the parent learns nothing of a case
    rescue EOFError
      exit!(0)
    end
    break unless (child = fork)

    wait.call(child, 0)
    status, user, user_micros, system, system_micros, peak = ending.unpack('lx4q5')
    answer = "0 #{((user + system) * 1_000_000) + user_micros + system_micros} #{peak} #{status}\n"
    exit!(1) if wait.call(-1, any_child_now)
    answers.syswrite(answer)
  end

  file, *words = requests.sysread(4096)[4..].split("\0", -1)[0...-1].map { |word| word.force_encoding('locale').freeze }
  syscall(prctl, *end_with_parent)
  syscall(restrict_self, ruleset.fileno, 0) if ruleset
  [requests, answers, ruleset].each { |io| io&.close }
  # Only a main script gets the flags on its first line, and the DATA after its last.
  exit!(1) if File.binread(file).match?(/\A#!.*\s-|^__END__\r?$/n)
  ARGV.replace(words)
  $PROGRAM_NAME = file
end.call)
