package preview

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// script is sample text for a writing system other than Latin. Its fields are empty for a brand that has none.
type script struct {
	Lang, Letter, Line, Paragraph string
	// families matches the lower-case names of its common typefaces.
	families *regexp.Regexp
	// letters are found in no script that stands later in the list.
	letters *unicode.RangeTable
}

// chineseFamilies come in a cut for each region, which a suffix names.
const chineseFamilies = `(pingfang|noto \w+|cjk|han \w+|songti|heiti|kaiti)`

var scripts = []script{
	{"ja", "あ", "いろはにほへと 色は匂へど散りぬるを", "よく組まれた行は、読む人の目を次の行へと自然に導きます。",
		regexp.MustCompile(`\bjp\b|hiragino (kaku|mincho|maru)|yu ?(gothic|mincho)|meiryo`), unicode.Hiragana},
	{"ko", "가", "다람쥐 헌 쳇바퀴에 타고파", "잘 짜인 글줄은 읽는 이의 눈을 다음 줄로 자연스럽게 이끕니다.",
		regexp.MustCompile(`\bkr\b|apple sd gothic|malgun|pretendard|nanum`), unicode.Hangul},
	{"zh-Hans", "永", "天地玄黄，宇宙洪荒。日月盈昃，辰宿列张。", "排得好的文字，会把目光从一行的末尾自然地带到下一行的开头。",
		regexp.MustCompile(chineseFamilies + ` (sc|cn)\b|sans gb|yahei|sim(sun|hei)|\p{Han}`), unicode.Han},
	{"zh-Hant", "永", "天地玄黃，宇宙洪荒。日月盈昃，辰宿列張。", "排得好的文字，會把目光從一行的末尾自然地帶到下一行的開頭。",
		regexp.MustCompile(chineseFamilies + ` (tc|hk|tw)\b|jhenghei`), unicode.Bopomofo},
}

// scriptOf finds the script that a theme is made for: by the language in its selector, by the first East Asian family
// in its font stacks, or by the text of DESIGN.md.
func (t theme) scriptOf(prose string) script {
	lang := strings.ToLower(t.rootAttributes["lang"])
	lang = strings.NewReplacer("zh-tw", "zh-hant", "zh-hk", "zh-hant").Replace(lang)
	for _, each := range slices.Backward(scripts) {
		if strings.HasPrefix(lang, strings.TrimSuffix(strings.ToLower(each.Lang), "-hans")) {
			return each
		}
	}
	body, _ := t.usable.Scope.Value("--font-body")
	display, _ := t.usable.Scope.Value("--font-display")
	for family := range strings.SplitSeq(strings.ToLower(body+","+display), ",") {
		if i := slices.IndexFunc(scripts, func(s script) bool { return s.families.MatchString(family) }); i >= 0 {
			return scripts[i]
		}
	}
	if i := slices.IndexFunc(scripts, func(s script) bool { return s.writes(prose) }); i >= 0 {
		return scripts[i]
	}
	return script{}
}

// writes reports whether a text is in the script, and does not merely quote a name in it.
func (s script) writes(prose string) bool {
	const leastShare = 20
	own, all := 0, 0
	for _, r := range prose {
		all++
		if unicode.Is(s.letters, r) {
			own++
		}
	}
	return own > all/leastShare
}
