package text

import (
	"testing"
)

func TestPositions(t *testing.T) {
	file := &File{Text: BOM + "a潮🌊b\r\nc\rd\n", HiddenBOM: true}
	b := len(BOM + "a潮🌊")
	for encoding, column := range map[Encoding]int{UTF8: 8, UTF16: 4, UTF32: 3} {
		if got := file.Position(b, encoding); got != (Position{0, column}) || file.Offset(got, encoding) != b {
			t.Errorf("encoding %d gives %v", encoding, got)
		}
	}
	for position, want := range map[Position]int{
		{0, 3}:  b - len("🌊"),
		{0, 99}: b + 1,
		{2, 0}:  len(file.Text) - 2,
		{99, 5}: len(file.Text),
	} {
		if got := file.Offset(position, UTF16); got != want {
			t.Errorf("%v is at %d, want %d", position, got, want)
		}
	}
}

func TestSmallestSplitsNoCharacter(t *testing.T) {
	file := &File{Text: "潮\r\nx"}
	for replacement, want := range map[string]string{"潭\r\nx": "潮", "潮\rx": "\r\n", "潮\r\nx": ""} {
		edit := Edit{file.Place(Span{0, len(file.Text)}), replacement}.Smallest()
		if edit.Text() != want || Apply(file.Text, []Edit{edit}) != replacement {
			t.Errorf("for %q it replaces %q", replacement, edit.Text())
		}
	}
}
