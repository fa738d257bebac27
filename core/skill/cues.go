package skill

import (
	"od-lsp/core/text"
)

// A path is judged by what is on disk. But an example, a file that the agent is to write, and one that the user may
// or may not have leave no trace there, so the words right beside the path count. They can only silence a finding.
var (
	exampleCue = text.LazyPattern(`(?i)(\be\.g\.|for example|for instance|such as|\bexamples?[*_]*:[*_ ]*\x60|` +
		`\bnever\b|例如|比如)([^.;。]|\.\S)*$`)
	outputCue = text.LazyPattern(`(?i)(\b(creat|writ|sav|generat|output|export|download)\w*( [^.;]*\b(to|into|as))?|` +
		`生成|创建|写入|保存[到为]?|\s(>|-o|--out\w*))( an?| the)?[^\pL\pN]*(\$\{\w+\}/|\[[^\]]*\]\()?$`)
	optionalCue = text.LazyPattern(`(?i)^[^\pL\pN\n]*(exists|(if|when) (it )?(exists|present|available)|optional|` +
		`(in|of|from) (the|your) (\S+ )?(project|repo))`)
)

// reach is how many bytes beside a path are read, so that a line of many paths costs linear time.
const reach = 120

func wordsBefore(at text.Place) string {
	return at.File.Text[max(at.File.LineAt(at.Span.Start).Start, at.Span.Start-reach):at.Span.Start]
}

// IsExample reports whether a path is introduced as an example, good or bad.
func IsExample(at text.Place) bool { return exampleCue().MatchString(wordsBefore(at)) }

// IsOutput reports whether a path is introduced as a file to write.
func IsOutput(at text.Place) bool { return outputCue().MatchString(wordsBefore(at)) }

// IsOptional reports whether a path is said to be one that need not exist, or one of the user's project.
func IsOptional(at text.Place) bool {
	return optionalCue().MatchString(at.File.Text[at.Span.End:min(len(at.File.Text), at.Span.End+reach)])
}
