package skill

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/text"
)

// Sentence is the prose around a path, which tells whose file it is.
type Sentence struct {
	Before, After string
	// Lead is the line that introduces the list in which the sentence stands, if it ends in a colon.
	Lead string
}

const elsewhere = `(project|repo|repository|workspace|codebase)`

var (
	// A sentence ends at a stop, a blank line, a heading, a table's row, a list's item or a fence.
	sentenceBreak = regexp.MustCompile("[.!?][*)]*\\s|[。！？]|\\n[ \\t>]*(?:\\r?\\n|[#|]|[-*+] |\\d+[.)] |```)")
	abbreviation  = regexp.MustCompile(`(?i)\b(?:e\.g|i\.e|etc|vs)$`)

	making = regexp.MustCompile(
		`(?i)\b(creat|writ|sav|generat|output|produc|emit|export)[a-z]*\b|生成|创建|写入|保存|输出`)
	sampling = regexp.MustCompile(`(?i)\be\.g\.|for (example|instance)|such as|例如`)
	// After such a label the paths are the examples. After "Examples: see", they hold some.
	sampleLabel = regexp.MustCompile("(?i)(\\bexamples?|示例)[*_]*[:：][*_\\s]*(`|[\\w.-]+/|$)")
	supposing   = regexp.MustCompile(`(?i)\b(would|could|might|suppose|imagine|hypothetical)\b`)
	listItem    = regexp.MustCompile(`^\s*([-*+]|\d+[.)]) `)
	// Beside a link these words say little, but a bare path needs more evidence.
	placing = regexp.MustCompile(
		`(?i)\b(add|append|put|place|stor|record|download|mov|renam|split|touch|mkdir)(e|e?s|e?d|ing)?\b|` +
			`\b(to|into|as|like|examples?:)\W*$|新建|添加|放到|放在|下载|比如`)
	pointing = regexp.MustCompile(`(?i)\b(refer|according|go|adhere|conform|listed|described) (to|as)\W*$`)
	doubting = regexp.MustCompile(
		`(?i)\bif\b.*\b(exists?|present|available|ships|bundled|there)\b|\b(when|where) (present|available)|` +
			`\b(optional(ly)?|no longer|removed|deleted|missing|absent|planned|formerly|git-?ignored)\b|` +
			`(\bnot|\bnever|n't) (\w+ )?(exist|ship|bundle|include|vendor)|存在|若有|如有|可选`)
	disowning = regexp.MustCompile(
		`(?i)https?://|\.\./|\b(upstream|their|user's)\b|项目|仓库|上游|` +
			`\b` + elsewhere + `('s|[- ](root|local|level|has|have))\b|` +
			`\b(in|inside|of|from|at|under) (\S+ ){0,2}` + elsewhere + `\b|` +
			"(\\b(other|another|sibling|parent|that|each|every|new|a|(an?|the) \\w+|\\w+-\\w+)|[`*\\]]) skill\\b")
	// possessing is an owner straight before a path, and owning the two that mean this skill.
	possessing = regexp.MustCompile(`['’]s\W*$`)
	owning     = regexp.MustCompile(`(?i)\b(this|the) skill['’]s\W*$`)
	forbidding = regexp.MustCompile(`(?i)\b(never|not|don't|avoid|instead of|rather than|bad|wrong)\b|❌|不要|禁止`)
)

// longestSentence keeps the search linear in a text with no stops.
const longestSentence = 300

// SentenceAround finds the sentence that holds a span, across wrapped lines.
func SentenceAround(file *text.File, span text.Span) Sentence {
	before := file.Text[max(0, span.Start-longestSentence):span.Start]
	start := 0
	for _, stop := range sentenceBreak.FindAllStringIndex(before, -1) {
		if !abbreviation.MatchString(before[:stop[0]]) {
			start = stop[1]
		}
	}
	after := file.Text[span.End:min(len(file.Text), span.End+longestSentence)]
	if stop := sentenceBreak.FindStringIndex(after); stop != nil {
		after = after[:stop[0]]
	}
	return Sentence{Before: before[start:], After: after, Lead: leadOfList(file, span.Start)}
}

// leadOfList goes up from a list's item, past the other items and their wrapped lines, to the line before them.
func leadOfList(file *text.File, offset int) string {
	const longestList = 2000
	lines := strings.Split(file.Text[max(0, offset-longestList):offset], "\n")
	isInList := false
	for _, line := range slices.Backward(lines) {
		switch {
		case listItem.MatchString(line):
			isInList = true
		case strings.TrimSpace(line) == "" || line[0] == ' ' || line[0] == '\t':
		default:
			line = strings.TrimRight(line, "*_ \t\r")
			if isInList && strings.TrimRight(line, ":：") != line {
				return line
			}
			return ""
		}
	}
	return ""
}

// lastClause drops what a verb of reading cuts off: "write the page using" does not make what follows.
func lastClause(before string) string {
	for _, stop := range []string{"。", "; ", " read ", " see ", " run ", " using ", " from ", " following ", " per "} {
		before = before[strings.LastIndex(before, stop)+1:]
	}
	return before
}

// Makes reports whether the sentence tells the agent to make the file.
func (s Sentence) Makes() bool {
	return isMaking(s.Before) || isMaking(strings.TrimRight(s.Lead, ":：")+" ")
}

func isMaking(before string) bool {
	clause := lastClause(before)
	return making.MatchString(clause) || placing.MatchString(clause) && !pointing.MatchString(clause)
}

// Samples reports whether the sentence gives the path as an example, good or bad.
func (s Sentence) Samples() bool {
	if sampling.MatchString(s.Lead+" "+s.Before) || sampleLabel.MatchString(s.Before) {
		return true
	}
	return forbidding.MatchString(lastClause(s.Before))
}

// Doubts reports whether the sentence allows that the file is not there.
func (s Sentence) Doubts() bool {
	return doubting.MatchString(s.whole()) || supposing.MatchString(s.Before+" "+s.After)
}

func (s Sentence) whole() string { return s.Lead + " " + s.Before + " " + s.After }

// Disowns reports whether the sentence puts the file in the user's project, another skill or another repository.
func (s Sentence) Disowns() bool {
	hasOtherOwner := possessing.MatchString(s.Before) && !owning.MatchString(s.Before)
	return hasOtherOwner || disowning.MatchString(s.whole())
}

// HeadingAbove is the nearest Markdown heading before an offset, or empty.
func HeadingAbove(file *text.File, offset int) string {
	start := strings.LastIndex(file.Text[:offset], "\n#")
	if start < 0 {
		return ""
	}
	return file.Slice(file.LineAt(start + 1))
}
