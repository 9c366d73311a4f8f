package c

import (
	"path"
	"strings"

	"grader/internal/explain/advice"
	"grader/internal/lang/syntax"
)

var cMistakes = mistakesOf(false)

var cppMistakes = mistakesOf(true)

func mistakesOf(cpp bool) advice.Language {
	l := advice.Language{
		Mistakes: []advice.Rule{scansOtherText, storesComparison, readsOneWord, readsTooLittle},
		Foreign:  foreignWords,
		Warnings: func(c advice.Code, log string) []advice.Advice { return warningsIn(c, log, cpp) },
		AlsoReads: func(file string) bool {
			own := syntax.ByExtension(strings.TrimSuffix(file, ".txt"))
			return own == &cGrammar || own == &cppGrammar || path.Ext(file) == ".h" || path.Ext(file) == ".hpp"
		},
		ReturnsStatus: returnsStatus,
		AlwaysReads:   alwaysReads,
		Buffered:      true,
		Probe:         probe,
		ProbeHeader:   "#include <stdio.h>\n" + unoptimised,
		Copies:        withGraderEdit,
	}
	if !cpp {
		l.Format = advice.PrintfFormat
	}
	return l
}

const undeclaredSigns = "reference to '*'|'*' was not declared|undeclared identifier '*'|undeclared function '*'"

var foreignWords = []advice.Foreign{
	{Kind: "windows", Words: "windows.h Windows.h conio.h dos.h graphics.h direct.h tchar.h", Signs: "*: No such file|'*' file not found",
		Cure: "exists only on Windows or DOS. Remove it, and use the standard library"},
	{Kind: "windows", Words: "kbhit _kbhit gotoxy textcolor cprintf getch _getch clrscr", Signs: undeclaredSigns,
		Cure: "comes from conio.h, which exists only on Windows. Input comes from standard input, and there is no screen to draw on"},
	{Kind: "windows", Words: "scanf_s sscanf_s fscanf_s printf_s sprintf_s gets_s strcpy_s strcat_s strtok_s fopen_s",
		Signs: undeclaredSigns,
		Cure:  "is in Microsoft's library only. Use the standard function, without _s and without the extra arguments"},
	{Kind: "windows", Words: "strrev strlwr strupr itoa stricmp strcmpi Sleep", Signs: undeclaredSigns,
		Cure: "is not standard C, and Linux does not have it"},
	{Kind: "gets", Words: "gets", Signs: undeclaredSigns,
		Cure: "was removed from the language, as it overruns its array. Use fgets(line, sizeof line, stdin), which keeps the line break"},
}
