package css

import (
	"math"
	"strings"
)

// This file holds the colour spaces of CSS Color 4. Every conversion goes through XYZ with the D65 white point.

type (
	vector [3]float64
	matrix [3]vector
)

func (v vector) each(f func(float64) float64) vector { return vector{f(v[0]), f(v[1]), f(v[2])} }

func (v vector) times(factor float64) vector {
	return v.each(func(x float64) float64 { return x * factor })
}

func (m matrix) apply(v vector) vector {
	var out vector
	for i, row := range m {
		out[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return out
}

func (m matrix) inverse() matrix {
	cofactor := func(i, j int) float64 {
		return m[(i+1)%3][(j+1)%3]*m[(i+2)%3][(j+2)%3] - m[(i+1)%3][(j+2)%3]*m[(i+2)%3][(j+1)%3]
	}
	determinant := m[0][0]*cofactor(0, 0) + m[0][1]*cofactor(0, 1) + m[0][2]*cofactor(0, 2)
	var out matrix
	for i := range 3 {
		for j := range 3 {
			out[j][i] = cofactor(i, j) / determinant
		}
	}
	return out
}

// colorSpace is a system of three coordinates.
type colorSpace struct {
	// channels has a letter for each coordinate, by which a relative colour calls it. A hue is always h.
	channels string
	// roles says which coordinates mean the same in another space, where a missing one stays missing in a mix.
	roles string
	// full is what 100% of each coordinate is.
	full           vector
	toXYZ, fromXYZ func(vector) vector
	// isGrey is set for a space with a hue, which means nothing for a grey.
	isGrey func(vector) bool
}

// hue is the index of the hue among the coordinates, or -1.
func (s *colorSpace) hue() int { return strings.IndexByte(s.channels, 'h') }

// chromaticity is the XYZ of a point of the xy diagram.
func chromaticity(x, y float64) vector { return vector{x / y, 1, (1 - x - y) / y} }

var (
	d65, d50 = chromaticity(0.3127, 0.3290), chromaticity(0.3457, 0.3585)
	// d65ToD50 is the Bradford adaptation.
	d65ToD50 = matrix{
		{1.0479297925449969, 0.022946870601609652, -0.05019226628920524},
		{0.02962780877005599, 0.9904344267538799, -0.017073799063418826},
		{-0.009243040646204504, 0.015055191490298152, 0.7518742814281371},
	}
	xyzToCones = matrix{
		{0.8190224379967030, 0.3619062600528904, -0.1288737815209879},
		{0.0329836539323885, 0.9292868615863434, 0.0361446663506424},
		{0.0481771893596242, 0.2642395317527308, 0.6335478284694309},
	}
	conesToOklab = matrix{
		{0.2104542683093140, 0.7936177747023054, -0.0040720430116193},
		{1.9779985324311684, -2.4285922420485799, 0.4505937096174110},
		{0.0259040424655478, 0.7827717124575296, -0.8086757549230774},
	}
)

// on makes a space from another, and the conversions to that one and back.
func on(base *colorSpace, toBase, fromBase func(vector) vector) *colorSpace {
	derived := *base
	derived.toXYZ = func(v vector) vector { return base.toXYZ(toBase(v)) }
	derived.fromXYZ = func(v vector) vector { return fromBase(base.fromXYZ(v)) }
	return &derived
}

func (s *colorSpace) named(channels, roles string, full vector) *colorSpace {
	s.channels, s.roles, s.full = channels, roles, full
	return s
}

func (s *colorSpace) greyWhen(isGrey func(vector) bool) *colorSpace {
	s.isGrey = isGrey
	return s
}

// linearRGB makes a space from the xy of its red, green and blue.
func linearRGB(base *colorSpace, white vector, xy ...float64) *colorSpace {
	var primaries matrix
	for column := range 3 {
		for row, value := range chromaticity(xy[2*column], xy[2*column+1]) {
			primaries[row][column] = value
		}
	}
	weights := primaries.inverse().apply(white)
	for row := range 3 {
		for column := range 3 {
			primaries[row][column] *= weights[column]
		}
	}
	return on(base, primaries.apply, primaries.inverse().apply).named("rgb", "RGB", vector{1, 1, 1})
}

// curve is a transfer function: a straight line up to the knee, and a power from there.
type curve struct{ knee, slope, offset, gamma float64 }

var srgbCurve = curve{0.04045, 12.92, 0.055, 2.4}

func (c curve) toLinear(x float64) float64 {
	if math.Abs(x) <= c.knee {
		return x / c.slope
	}
	return math.Copysign(math.Pow((math.Abs(x)+c.offset)/(1+c.offset), c.gamma), x)
}

func (c curve) fromLinear(x float64) float64 {
	if math.Abs(x)*c.slope <= c.knee {
		return x * c.slope
	}
	return math.Copysign((1+c.offset)*math.Pow(math.Abs(x), 1/c.gamma)-c.offset, x)
}

func (c curve) encode(linear *colorSpace) *colorSpace {
	return on(linear,
		func(v vector) vector { return v.each(c.toLinear) },
		func(v vector) vector { return v.each(c.fromLinear) })
}

func unchanged(v vector) vector { return v }

var (
	xyz = &colorSpace{channels: "xyz", roles: "RGB", full: vector{1, 1, 1}, toXYZ: unchanged, fromXYZ: unchanged}

	xyzD50     = on(xyz, d65ToD50.inverse().apply, d65ToD50.apply)
	srgbLinear = linearRGB(xyz, d65, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06)
	p3Linear   = linearRGB(xyz, d65, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06)
	srgb       = srgbCurve.encode(srgbLinear)
	lab        = on(xyzD50, labToXYZ, xyzToLab).named("lab", "Lab", vector{100, 125, 125})
	oklab      = on(xyz, oklabToXYZ, xyzToOklab).named("lab", "Lab", vector{1, 0.4, 0.4})

	// rgb is sRGB as rgb() counts it, up to 255.
	rgb = on(srgb,
		func(v vector) vector { return v.times(1.0 / 255) },
		func(v vector) vector { return v.times(255) }).named("rgb", "RGB", vector{255, 255, 255})
	hsl = on(srgb, hslToSRGB, srgbToHSL).named("hsl", "HCL", vector{0, 100, 100}).
		greyWhen(func(v vector) bool { return v[1] < 1e-3 })
	hwb = on(srgb, hwbToSRGB, srgbToHWB).named("hwb", "HWK", vector{0, 100, 100}).
		greyWhen(func(v vector) bool { return v[1]+v[2] > 100-1e-3 })
	lch = on(lab, fromPolar, toPolar).named("lch", "LCH", vector{100, 150, 0}).
		greyWhen(func(v vector) bool { return v[1] < 1.5e-3 })
	oklch = on(oklab, fromPolar, toPolar).named("lch", "LCH", vector{1, 0.4, 0}).
		greyWhen(func(v vector) bool { return v[1] < 4e-6 })
)

// functionSpaces have a function of their own name.
var functionSpaces = map[string]*colorSpace{
	"hsl": hsl, "hwb": hwb, "lab": lab, "lch": lch, "oklab": oklab, "oklch": oklch,
}

// predefinedSpaces are written with color().
var predefinedSpaces = map[string]*colorSpace{
	"srgb": srgb, "srgb-linear": srgbLinear, "display-p3": srgbCurve.encode(p3Linear), "display-p3-linear": p3Linear,
	"xyz": xyz, "xyz-d65": xyz, "xyz-d50": xyzD50,
	"a98-rgb": curve{0, 1, 0, 563.0 / 256}.encode(linearRGB(xyz, d65, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06)),
	"prophoto-rgb": curve{0, 1, 0, 1.8}. // Chromium leaves out the straight piece near black
						encode(linearRGB(xyzD50, d50, 0.734699, 0.265301, 0.159597, 0.840403, 0.036598, 0.000105)),
	"rec2020": curve{0.0812429, 4.5, 0.0992968, 1 / 0.45}.
		encode(linearRGB(xyz, d65, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046)),
}

// The constants of CIE Lab.
const labEpsilon, labKappa = 216.0 / 24389, 24389.0 / 27

func labToXYZ(v vector) vector {
	y := (v[0] + 16) / 116
	relative := vector{y + v[1]/500, y, y - v[2]/200}.each(func(f float64) float64 {
		if cube := f * f * f; cube > labEpsilon {
			return cube
		}
		return (116*f - 16) / labKappa
	})
	return vector{relative[0] * d50[0], relative[1], relative[2] * d50[2]}
}

func xyzToLab(v vector) vector {
	f := vector{v[0] / d50[0], v[1], v[2] / d50[2]}.each(func(x float64) float64 {
		if x > labEpsilon {
			return math.Cbrt(x)
		}
		return (labKappa*x + 16) / 116
	})
	return vector{116*f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])}
}

func xyzToOklab(v vector) vector { return conesToOklab.apply(xyzToCones.apply(v).each(math.Cbrt)) }

func oklabToXYZ(v vector) vector {
	cones := conesToOklab.inverse().apply(v).each(func(x float64) float64 { return x * x * x })
	return xyzToCones.inverse().apply(cones)
}

// wrapHue brings an angle between 0 and 360 degrees.
func wrapHue(degrees float64) float64 { return math.Mod(math.Mod(degrees, 360)+360, 360) }

func toPolar(v vector) vector {
	return vector{v[0], math.Hypot(v[1], v[2]), wrapHue(math.Atan2(v[2], v[1]) * 180 / math.Pi)}
}

func fromPolar(v vector) vector {
	sin, cos := math.Sincos(v[2] * math.Pi / 180)
	return vector{v[0], v[1] * cos, v[1] * sin}
}

func hslToSRGB(v vector) vector {
	lightness := v[2] / 100
	reach := v[1] / 100 * min(lightness, 1-lightness)
	return vector{0, 8, 4}.each(func(phase float64) float64 {
		step := math.Mod(phase+wrapHue(v[0])/30, 12)
		return lightness - reach*max(-1, min(step-3, 9-step, 1))
	})
}

// noise is the most by which a trip through XYZ changes a coordinate.
const noise = 1e-9

func hueOf(v vector) float64 {
	most := max(v[0], v[1], v[2])
	spread := most - min(v[0], v[1], v[2])
	switch {
	case spread < noise:
		return 0
	case most == v[0]:
		return wrapHue(60 * (v[1] - v[2]) / spread)
	case most == v[1]:
		return 60 * ((v[2]-v[0])/spread + 2)
	}
	return 60 * ((v[0]-v[1])/spread + 4)
}

func srgbToHSL(v vector) vector {
	most := max(v[0], v[1], v[2])
	lightness := (most + min(v[0], v[1], v[2])) / 2
	hue, saturation := hueOf(v), 0.0
	if room := min(lightness, 1-lightness); math.Abs(room) > noise {
		saturation = (most - lightness) / room
	}
	if saturation < -noise { // far outside the gamut
		hue = wrapHue(hue + 180)
	}
	return vector{hue, math.Abs(saturation) * 100, lightness * 100}
}

func hwbToSRGB(v vector) vector {
	white, black := v[1]/100, v[2]/100
	if white+black >= 1 {
		return vector{1, 1, 1}.times(white / (white + black))
	}
	return hslToSRGB(vector{v[0], 100, 50}).each(func(x float64) float64 { return x*(1-white-black) + white })
}

func srgbToHWB(v vector) vector {
	return vector{hueOf(v), min(v[0], v[1], v[2]) * 100, (1 - max(v[0], v[1], v[2])) * 100}
}
