//! ETC1S pictures under BasisLZ. `None` always means damaged data.
//!
//! Each block of 4x4 texels names an endpoint, which gives four colours, and a selector, which
//! picks one of them for each texel. The reference transcoder is not used for this format, because
//! a damaged run length trips an assertion in it and ends the process.

use super::bits::{Bits, Code};

/// An endpoint's colours, from dark to light.
type Shades = [[u8; 3]; 4];
/// A byte for each row, with two bits for each texel.
type Selector = [u8; 4];

/// The RGBA texels of the largest `level`, given the file's supercompression `global` data.
pub(super) fn decode(global: &[u8], level_count: u32, level: &[u8], [width, height]: [usize; 2]) -> Option<Vec<u8>> {
    const HEADER_SIZE: usize = 20;
    const LEVEL_DESCRIPTION_SIZE: usize = 20;
    let word = |at: usize| Some(u32::from_le_bytes(*global.get(at..)?.first_chunk()?) as usize);
    let levels = usize::from(u8::try_from(level_count.max(1)).ok()?);
    let rest = global.get(HEADER_SIZE + LEVEL_DESCRIPTION_SIZE * levels..)?;
    let (endpoints, rest) = rest.split_at_checked(word(4)?)?;
    let (selectors, rest) = rest.split_at_checked(word(8)?)?;
    let mut tables = Bits::new(rest.get(..word(12)?)?);
    let books = Codebooks {
        endpoints: read_endpoints(Bits::new(endpoints), word(0)? & 0xFFFF)?,
        selectors: read_selectors(Bits::new(selectors), word(0)? >> 16)?,
        prediction_code: tables.code()?,
        endpoint_code: tables.code()?,
        selector_code: tables.code()?,
        selector_run_code: tables.code()?,
        history_size: tables.number(13)?,
    };

    let slice = |at: usize| level.get(word(at)?..)?.get(..word(at + 4)?);
    let (color, alpha) = (slice(HEADER_SIZE + 4)?, slice(HEADER_SIZE + 12)?);
    let mut texels = vec![[u8::MAX; 4]; width * height];
    books.paint(color, width, &mut texels, |[red, green, blue], texel| *texel = [red, green, blue, u8::MAX])?;
    if !alpha.is_empty() {
        books.paint(alpha, width, &mut texels, |[_, grey, _], texel| texel[3] = grey)?;
    }
    Some(texels.into_flattened())
}

/// Each is a 5-bit colour and a spread, stored as its difference from the one before.
fn read_endpoints(mut bits: Bits, count: usize) -> Option<Vec<Shades>> {
    /// ETC1's small and large step from the colour, for each spread.
    const STEPS: [(i16, i16); 8] = [(2, 8), (5, 17), (9, 29), (13, 42), (18, 60), (24, 80), (33, 106), (47, 183)];
    let [after_dark, after_middle, after_light, spread_code] = [bits.code()?, bits.code()?, bits.code()?, bits.code()?];
    let is_grey = bits.bit()? == 1;
    let (mut color, mut spread) = ([16; 3], 0);
    let mut endpoints = Vec::with_capacity(count);
    for _ in 0..count {
        spread = (spread + bits.symbol(&spread_code)?) % STEPS.len();
        for channel in color.iter_mut().take(if is_grey { 1 } else { 3 }) {
            let code = match *channel {
                ..=9 => &after_dark,
                10..=21 => &after_middle,
                _ => &after_light,
            };
            *channel = (*channel + bits.symbol(code)?) % 32;
        }
        let middle = if is_grey { [color[0]; 3] } else { color }.map(|channel| (channel << 3 | channel >> 2) as i16);
        let (small, large) = STEPS[spread];
        endpoints
            .push([-large, -small, small, large].map(|step| middle.map(|value| (value + step).clamp(0, 255) as u8)));
    }
    Some(endpoints)
}

/// Stored plainly, or as the bits that differ from the one before.
fn read_selectors(mut bits: Bits, count: usize) -> Option<Vec<Selector>> {
    let uses_outside_codebook = bits.number(2)? != 0;
    if uses_outside_codebook {
        return None;
    }
    let difference_code = if bits.bit()? == 0 { Some(bits.code()?) } else { None };
    let mut selector = Selector::default();
    let mut selectors = Vec::with_capacity(count);
    for _ in 0..count {
        for row in &mut selector {
            *row = match &difference_code {
                Some(code) if !selectors.is_empty() => *row ^ bits.symbol(code)? as u8,
                _ => bits.number(8)? as u8,
            };
        }
        selectors.push(selector);
    }
    Some(selectors)
}

struct Codebooks {
    endpoints: Vec<Shades>,
    selectors: Vec<Selector>,
    prediction_code: Code,
    endpoint_code: Code,
    selector_code: Code,
    selector_run_code: Code,
    history_size: usize,
}

impl Codebooks {
    /// Decodes one slice, and has `put` write each texel's colour.
    fn paint(
        &self,
        bytes: &[u8],
        width: usize,
        texels: &mut [[u8; 4]],
        put: impl Fn([u8; 3], &mut [u8; 4]),
    ) -> Option<()> {
        let columns = width.div_ceil(4);
        let mut slice = Slice {
            books: self,
            bits: Bits::new(bytes),
            predictions: vec![0; columns.div_ceil(2)],
            prediction: 0,
            prediction_run: 0,
            endpoint: 0,
            history: vec![0; self.history_size],
            history_next: self.history_size / 2,
            selector_run: 0,
        };
        let mut above = Vec::new();
        for (y, band) in texels.chunks_mut(width * 4).enumerate() {
            let mut endpoints = Vec::with_capacity(columns);
            for x in 0..columns {
                endpoints.push(slice.next_endpoint(x, y, &above)?);
                let shades = self.endpoints.get(endpoints[x])?;
                let selector = self.selectors.get(slice.next_selector()?)?;
                for (row, choices) in band.chunks_mut(width).zip(selector) {
                    for (column, texel) in row[x * 4..].iter_mut().take(4).enumerate() {
                        put(shades[usize::from(choices >> (column * 2) & 3)], texel);
                    }
                }
            }
            above = endpoints;
        }
        Some(())
    }
}

/// Where the reading of a slice stands.
struct Slice<'a> {
    books: &'a Codebooks,
    bits: Bits<'a>,
    /// For each group of 2x2 blocks in this row of groups, two bits a block.
    predictions: Vec<usize>,
    prediction: usize,
    prediction_run: usize,
    endpoint: usize,
    /// Recent selectors. New ones go round the back half, and used ones move towards the front.
    history: Vec<usize>,
    history_next: usize,
    selector_run: usize,
}

impl Slice<'_> {
    /// That of a neighbour, or a step from the last one.
    fn next_endpoint(&mut self, x: usize, y: usize, above: &[usize]) -> Option<usize> {
        if x.is_multiple_of(2) && y.is_multiple_of(2) {
            self.predictions[x / 2] = self.next_prediction()?;
        }
        self.endpoint = match self.predictions[x / 2] >> (y % 2 * 4 + x % 2 * 2) & 3 {
            0 => (x > 0).then_some(self.endpoint)?,
            1 => *above.get(x)?,
            2 => *above.get(x.checked_sub(1)?)?,
            _ => (self.endpoint + self.bits.symbol(&self.books.endpoint_code)?)
                .checked_rem(self.books.endpoints.len())?,
        };
        Some(self.endpoint)
    }

    fn next_prediction(&mut self) -> Option<usize> {
        const RUN: usize = 256;
        if self.prediction_run == 0 {
            match self.bits.symbol(&self.books.prediction_code)? {
                RUN => self.prediction_run = self.bits.long_number(4)? + 3,
                symbol => (self.prediction, self.prediction_run) = (symbol, 1),
            }
        }
        self.prediction_run -= 1;
        Some(self.prediction)
    }

    /// Symbols name a selector, then a place in the history, and last a run of its first place.
    fn next_selector(&mut self) -> Option<usize> {
        const LONG_RUN: usize = 63;
        if self.selector_run == 0 {
            let symbol = self.bits.symbol(&self.books.selector_code)?;
            let Some(place) = symbol.checked_sub(self.books.selectors.len()) else {
                *self.history.get_mut(self.history_next)? = symbol;
                let size = self.history.len();
                self.history_next = if self.history_next + 1 < size { self.history_next + 1 } else { size / 2 };
                return Some(symbol);
            };
            if let Some(&selector) = self.history.get(place) {
                self.history.swap(place, place / 2);
                return Some(selector);
            }
            self.selector_run = match self.bits.symbol(&self.books.selector_run_code)? {
                LONG_RUN => self.bits.long_number(7)? + 3,
                short => short + 3,
            };
        }
        self.selector_run -= 1;
        self.history.first().copied()
    }
}
