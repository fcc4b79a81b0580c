//! Paints bark, which repeats both ways. Up the texture is along the branch.

use super::SIDE;
use super::sprays::Spray;
use crate::noise::Seed;
use glam::Vec2;

#[derive(Clone, Copy)]
pub enum Bark {
    /// Ridges that part and meet again.
    Furrowed,
    /// Smooth, in patches of three ages.
    Flaking,
    /// Smooth, with dark marks across it.
    Banded,
    Plated,
    /// With the stumps of old fronds.
    Scarred,
}

/// Smooth noise from −1 to 1 that repeats.
struct Noise {
    cells: [usize; 2],
    values: Vec<f32>,
}

impl Noise {
    fn new(cells: [usize; 2]) -> Self {
        let seed = Seed(cells[0] as u64).numbered(cells[1] as u64);
        Self {
            cells,
            values: (0..cells[0] * cells[1]).map(|i| seed.numbered(i as u64).between(-1.0, 1.0) as f32).collect(),
        }
    }

    /// At each texel.
    fn field(&self) -> Vec<f32> {
        let ends = |texel: usize, cells: usize| {
            let (cell, within) = (texel * cells / SIDE, (texel * cells % SIDE) as f32 / SIDE as f32);
            (cell, (cell + 1) % cells, within * within * (3.0 - 2.0 * within))
        };
        let [columns, rows] = self.cells.map(|cells| (0..SIDE).map(|texel| ends(texel, cells)).collect::<Vec<_>>());
        let mut field = Vec::with_capacity(SIDE * SIDE);
        for (low, high, up) in rows {
            let at = |column: usize, row: usize| self.values[row * self.cells[0] + column];
            let line: Vec<f32> = (0..self.cells[0]).map(|i| at(i, low) + (at(i, high) - at(i, low)) * up).collect();
            field.extend(columns.iter().map(|&(left, right, across)| line[left] + (line[right] - line[left]) * across));
        }
        field
    }
}

impl Bark {
    pub const ALL: [Self; 5] = [Self::Furrowed, Self::Flaking, Self::Banded, Self::Plated, Self::Scarred];

    pub fn layer(self) -> u8 {
        Spray::ALL.len() as u8 + self as u8
    }

    /// The cells of its coarse, middling and fine noise, across and along.
    fn grain(self) -> [[usize; 2]; 3] {
        match self {
            Self::Furrowed => [[17, 5], [37, 21], [90, 70]],
            Self::Flaking => [[6, 7], [15, 19], [50, 70]],
            Self::Banded => [[4, 9], [9, 75], [40, 60]],
            Self::Plated => [[9, 6], [7, 17], [60, 80]],
            Self::Scarred => [[5, 5], [18, 30], [110, 30]],
        }
    }

    /// The shade about 1, and the height in texels.
    fn texel(self, at: Vec2, [coarse, middling, fine]: [f32; 3]) -> (f32, f32) {
        let ramp = |value: f32| value.clamp(0.0, 1.0);
        match self {
            Self::Furrowed => {
                let ridge = ramp(2.6 * (coarse + 0.35 * middling).abs());
                (0.5 + 0.68 * ridge + 0.16 * fine, 2.6 * ridge + 0.4 * fine)
            }
            Self::Flaking => {
                let age = coarse + 0.5 * middling + 0.1 * fine;
                let [middle_aged, old] = [-0.33, 0.15].map(|from| ramp(20.0 * (age - from)));
                (1.55 - 0.58 * middle_aged - 0.33 * old + 0.07 * fine, 0.5 * (middle_aged + old))
            }
            Self::Banded => {
                let scar = ramp(6.0 * (coarse + 0.3 * middling + 0.25 * fine - 0.55));
                let pore = ramp(6.0 * (middling - 0.55));
                ((1.08 + 0.1 * middling) * (1.0 - 0.9 * scar) * (1.0 - 0.6 * pore), scar * (0.5 + fine))
            }
            Self::Plated => {
                let plate = ramp(6.0 * (coarse + 0.12 * fine).abs()).min(ramp(0.4 + 7.0 * middling.abs()));
                (0.4 + plate * (0.7 + 0.2 * middling) + 0.14 * fine, 2.0 * plate + 0.4 * fine)
            }
            Self::Scarred => {
                let diamond =
                    Vec2::new(at.x * 4.0 + at.y * 10.0, at.y * 10.0 - at.x * 4.0 + 4.0) + 1.0 + 0.12 * middling;
                let stump = ramp(2.2 * diamond.fract().min_element());
                (0.42 + 0.85 * stump + 0.15 * fine + 0.1 * coarse, 3.0 * stump)
            }
        }
    }

    pub fn paint(self) -> Vec<u8> {
        let [coarse, middling, fine] = self.grain().map(|cells| Noise::new(cells).field());
        let at = |i: usize| Vec2::new((i % SIDE) as f32, (i / SIDE) as f32) / SIDE as f32;
        let texels: Vec<(f32, f32)> =
            (0..SIDE * SIDE).map(|i| self.texel(at(i), [coarse[i], middling[i], fine[i]])).collect();
        let bytes = |(i, &(shade, height)): (usize, &(f32, f32))| {
            let next = [i - i % SIDE + (i + 1) % SIDE, (i + SIDE) % (SIDE * SIDE)];
            let [u, v] = next.map(|next| (128.0 + 127.0 * (height - texels[next].1)) as u8);
            [(shade * 127.5) as u8, u, v, 255]
        };
        texels.iter().enumerate().map(bytes).collect::<Vec<_>>().into_flattened()
    }
}
