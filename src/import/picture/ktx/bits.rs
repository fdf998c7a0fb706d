//! The bit stream and the Huffman codes of BasisLZ. `None` always means damaged data.

const LONGEST_CODE: usize = 16;

/// Read from the lowest bit of each byte.
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

/// A canonical Huffman code.
pub(super) struct Code {
    /// How many symbols have each length, from 1 up.
    counts: [usize; LONGEST_CODE],
    /// By length, then by value.
    symbols: Vec<usize>,
}

impl Code {
    fn from_lengths(lengths: &[usize]) -> Self {
        let mut symbols: Vec<usize> = (0..lengths.len()).filter(|&symbol| lengths[symbol] > 0).collect();
        symbols.sort_by_key(|&symbol| lengths[symbol]);
        let counts = std::array::from_fn(|shorter| lengths.iter().filter(|&&length| length == shorter + 1).count());
        Self { counts, symbols }
    }
}

impl<'a> Bits<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub(super) fn bit(&mut self) -> Option<usize> {
        let bit = self.bytes.get(self.position / 8)? >> (self.position % 8) & 1;
        self.position += 1;
        Some(bit.into())
    }

    pub(super) fn number(&mut self, width: usize) -> Option<usize> {
        (0..width).try_fold(0, |number, place| Some(number | self.bit()? << place))
    }

    /// A number in groups of `width` bits, each followed by a bit that says whether more come.
    pub(super) fn long_number(&mut self, width: usize) -> Option<usize> {
        // No count passes the 2^24 blocks of the largest picture.
        let mut number = 0;
        for place in (0..=24).step_by(width) {
            number |= self.number(width)? << place;
            if self.bit()? == 0 {
                return Some(number);
            }
        }
        None
    }

    pub(super) fn symbol(&mut self, code: &Code) -> Option<usize> {
        // `rank` counts among the codes and unfinished prefixes of the current length.
        let (mut rank, mut shorter) = (0, 0);
        for count in code.counts {
            rank = rank * 2 + self.bit()?;
            if rank < count {
                return Some(code.symbols[shorter + rank]);
            }
            rank -= count;
            shorter += count;
        }
        None
    }

    /// A code is stored as its symbols' lengths, which are run-length and Huffman coded in turn.
    pub(super) fn code(&mut self) -> Option<Code> {
        const STORED_ORDER: [usize; 21] = [17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16];
        let symbol_count = self.number(14)?;
        if symbol_count == 0 {
            return Some(Code::from_lengths(&[]));
        }
        let mut inner_lengths = [0; STORED_ORDER.len()];
        for &symbol in STORED_ORDER.get(..self.number(5)?)? {
            inner_lengths[symbol] = self.number(3)?;
        }
        let inner = Code::from_lengths(&inner_lengths);
        let mut lengths = Vec::with_capacity(symbol_count);
        while lengths.len() < symbol_count {
            let (length, run) = match self.symbol(&inner)? {
                length @ ..=LONGEST_CODE => (length, 1),
                17 => (0, self.number(3)? + 3),
                18 => (0, self.number(7)? + 11),
                19 => (*lengths.last()?, self.number(2)? + 3),
                _ => (*lengths.last()?, self.number(7)? + 7),
            };
            lengths.resize(lengths.len() + run, length);
        }
        (lengths.len() == symbol_count).then(|| Code::from_lengths(&lengths))
    }
}
