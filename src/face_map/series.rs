//! Which files are the masks, in what order, and which brightness parts shadow from light.

use std::cmp::Ordering;

use super::MAX_MASKS;
use super::mask::{LIT, Mask, Transparency};
use super::names::{READINGS, Token, split_extension};
use crate::error::{Error, Result};
use crate::support::float_mode;
use crate::support::sort;

/// The most pictures that are looked through for masks.
const MAX_PICTURES: usize = 2 * MAX_MASKS;

/// Pictures that artists keep, but that are not read.
const UNREAD: [&str; 8] = ["tga", "bmp", "tif", "tiff", "webp", "gif", "exr", "avif"];

/// How many of a picture's texels have each brightness, on a sample of them.
#[derive(Clone, Copy)]
pub struct Survey(pub(crate) [u32; 256]);

impl Survey {
    /// Looks at up to 512 by 512 texels.
    pub fn of(mask: Mask, transparency: Transparency) -> Result<Self> {
        mask.validate()?;
        let along = |size: usize| (0..size).step_by(size.div_ceil(512));
        let mut counts = [0; 256];
        for y in along(mask.height) {
            for x in along(mask.width) {
                counts[usize::from(mask.brightness(x, y, transparency))] += 1;
            }
        }
        Ok(Self(counts))
    }

    fn share(&self, levels: std::ops::Range<usize>) -> f64 {
        let sum = |counts: &[u32]| counts.iter().map(|&count| f64::from(count)).sum::<f64>();
        sum(&self.0[levels]) / sum(&self.0).max(1.0)
    }

    /// The share of texels away from the three commonest tones. A mask has few, and a map many.
    fn gradient(&self) -> f64 {
        // The bits of shares are in the same order as they are.
        let mut bins: [u64; 32] =
            std::array::from_fn(|bin| self.share(8 * bin..8 * bin + 8).to_bits());
        bins.sort_unstable();
        bins[..29].iter().map(|&bits| f64::from_bits(bits)).sum()
    }
}

/// A file that may be a mask.
#[derive(Clone, Copy)]
pub struct File<'a> {
    /// Without its folder.
    pub name: &'a str,
    /// Whether it has the label of a map or a picture that Inkhull wrote.
    pub is_labelled: bool,
    /// Without one for every mask, the names alone decide. A first call without any thus tells
    /// which files are worth decoding.
    pub survey: Option<&'a Survey>,
}

/// Whether a file in a folder is one to read: a PNG or a JPEG that is not hidden.
fn is_picture(name: &str) -> bool {
    !name.starts_with('.') && has_extension(name, &["png", "jpg", "jpeg"])
}

/// What to make a map from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Series {
    /// The masks, as indices of the files.
    pub order: Vec<usize>,
    /// For [`Builder::set_threshold`](super::Builder::set_threshold).
    pub threshold: u8,
    /// A sentence for each thing done that the user may not expect.
    pub notes: Vec<String>,
}

impl Series {
    /// Picks the masks from all the files of a folder, and puts them in the order a person reads.
    /// Where the names leave doubt, the order in which the lit area only shrinks or grows wins.
    pub fn from_folder(files: &[File]) -> Result<Self> {
        float_mode::standard(|| {
            let mut series =
                Self::start((0..files.len()).filter(|&at| is_picture(files[at].name)))?;
            sort::by(&mut series.order, by_name(files, 0))?;
            series.leave_out_strays(files, true);
            series.refuse_unread(files)?;
            series.settle(files, true)?;
            Ok(series)
        })
    }

    /// Takes files as they are listed, unless a shell seems to have listed them for `*.png` and
    /// the masks themselves show that order to be wrong.
    pub fn from_list(files: &[File]) -> Result<Self> {
        float_mode::standard(|| {
            let mut series = Self::start(0..files.len())?;
            let is_expanded = is_alphabetical(files);
            if is_expanded {
                series.leave_out_strays(files, false);
            }
            for &index in series.order.iter().filter(|&&at| files[at].is_labelled) {
                let name = files[index].name;
                (series.notes).push(format!(
                    "{name} was written by Inkhull, but is used as a mask"
                ));
            }
            series.settle(files, is_expanded)?;
            Ok(series)
        })
    }

    fn start(pictures: impl Iterator<Item = usize> + Clone) -> Result<Self> {
        let count = pictures.clone().count();
        if count > MAX_PICTURES {
            return Err(Error::too_large(format!(
                "there are {count} pictures, and a face map has {MAX_MASKS} masks at most"
            )));
        }
        Ok(Self {
            order: pictures.collect(),
            threshold: LIT,
            notes: Vec::new(),
        })
    }

    /// A folder, or `*.png`, also holds earlier maps, and often the face's colour texture.
    fn leave_out_strays(&mut self, files: &[File], is_folder: bool) {
        let all: Vec<&File> = self.order.iter().map(|&index| &files[index]).collect();
        let gradients = all
            .iter()
            .filter_map(|file| file.survey.map(Survey::gradient));
        let mut gradients: Vec<u64> = gradients.map(f64::to_bits).collect();
        gradients.sort_unstable();
        let usual = gradients.get(gradients.len().saturating_sub(1) / 2);
        let usual = usual.map(|&bits| f64::from_bits(bits));
        let is_smooth = |file: &File| {
            (file.survey.zip(usual)).is_some_and(|(it, usual)| it.gradient() > 0.02 + 4.0 * usual)
        };
        let kin = |file: &File| all.iter().filter(|it| are_kin(it.name, file.name)).count();
        let has_series = all.iter().any(|file| 2 * kin(file) > all.len());
        let is_png = |file: &File| has_extension(file.name, &["png"]);
        let has_png = |file: &File| {
            let stem = |file: &File<'_>| split_extension(file.name).0.to_owned();
            all.iter().any(|it| is_png(it) && stem(it) == stem(file))
        };
        self.order.retain(|&index| {
            let file = &files[index];
            let is_outsider = 2 * kin(file) <= all.len();
            let is_odd = is_outsider || !has_number(file.name);
            let cause = if file.is_labelled && (is_folder || is_odd) {
                "was written by Inkhull"
            } else if is_odd && is_smooth(file) {
                "is not black and white as the masks are"
            } else if is_folder && !is_png(file) && has_png(file) {
                "is there as a PNG too"
            } else if is_folder && !is_png(file) && has_series && is_outsider {
                "is not named as the masks are"
            } else {
                return true;
            };
            (self.notes).push(format!("{} {cause}, so it is left out", file.name));
            false
        });
    }

    /// A mask that is passed over would shift every angle after it.
    fn refuse_unread(&self, files: &[File]) -> Result<()> {
        let masks = || self.order.iter().map(|&index| files[index].name);
        let is_missed = |name: &&str| {
            has_extension(name, &UNREAD)
                && !name.starts_with('.')
                && masks().all(|mask| split_extension(mask).0 != split_extension(name).0)
                && (masks().count() < 2
                    || has_number(name) && masks().any(|mask| are_kin(mask, name)))
        };
        match files.iter().map(|file| file.name).filter(is_missed).min() {
            Some(name) => Err(Error::invalid(format!(
                "{name} seems to be a mask, but only PNG and JPEG files are read; save it as a PNG"
            ))),
            None => Ok(()),
        }
    }

    /// Sets the threshold, and if `may_sort`, the order that fits the masks best.
    fn settle(&mut self, files: &[File], may_sort: bool) -> Result<()> {
        let surveys = self.order.iter().map(|&index| files[index].survey);
        let Some(surveys) = surveys.collect::<Option<Vec<&Survey>>>() else {
            return Ok(());
        };
        self.threshold = threshold(&surveys);
        if !may_sort {
            return Ok(());
        }
        let lit = usize::from(self.threshold)..256;
        let area = |index: usize| files[index].survey.map_or(0.0, |it| it.share(lit.clone()));
        // How far the lit area goes back and forth; 0 for nested masks in order.
        let detour = |order: &[usize]| {
            let steps = order.windows(2).map(|pair| area(pair[1]) - area(pair[0]));
            steps.clone().map(f64::abs).sum::<f64>() - steps.sum::<f64>().abs()
        };
        for reading in 0..READINGS.len() {
            let mut order = self.order.clone();
            sort::by(&mut order, by_name(files, reading))?;
            if detour(&order) < detour(&self.order) - 1e-9 {
                self.order = order;
            }
        }
        if detour(&self.order) > 1e-3 && !are_numbered(files, &self.order)? {
            sort::by(&mut self.order, |&a, &b| area(b).total_cmp(&area(a)))?;
            let names: Vec<&str> = self.order.iter().map(|&index| files[index].name).collect();
            self.notes.push(format!(
                "the names give no order, so the masks are taken from light to dark: {}",
                names.join(", ")
            ));
        }
        Ok(())
    }
}

fn by_name(files: &[File], reading: usize) -> impl Fn(&usize, &usize) -> Ordering {
    move |&a, &b| READINGS[reading].compare(files[a].name, files[b].name)
}

/// Half brightness, unless the paint's two tones are not on either side of it, as with a grey
/// shadow on white. Then it is half way between them.
fn threshold(surveys: &[&Survey]) -> u8 {
    // How much the lit area changes over the series with each threshold.
    let sweeps: [f64; 256] = std::array::from_fn(|level| {
        let areas = surveys.iter().map(|survey| survey.share(level..256));
        areas.clone().fold(0.0, f64::max) - areas.fold(1.0, f64::min)
    });
    let best = sweeps.iter().copied().fold(0.0, f64::max);
    let good = || (1..256).filter(|&level| best > 0.0 && sweeps[level] >= 0.8 * best);
    let (Some(low), Some(high)) = (good().min(), good().max()) else {
        return LIT;
    };
    let margin = (high - low) / 8;
    if (low + margin..=high - margin).contains(&usize::from(LIT)) {
        LIT
    } else {
        (low + high).div_ceil(2) as u8
    }
}

/// Whether the names are in an order that shells use: by bytes, or ignoring case, or ignoring
/// punctuation too.
fn is_alphabetical(files: &[File]) -> bool {
    let keys: [fn(&str) -> String; 3] = [str::to_owned, str::to_lowercase, |name| {
        name.to_lowercase()
            .replace(|mark: char| !mark.is_alphanumeric(), "")
    }];
    (keys.iter()).any(|key| files.iter().map(|file| key(file.name)).is_sorted())
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let own = split_extension(name).1;
    extensions.iter().any(|it| own.eq_ignore_ascii_case(it))
}

fn is_number(token: &Token) -> bool {
    matches!(token, Token::Number(_))
}

fn has_number(name: &str) -> bool {
    READINGS[0].tokens(name).any(|token| is_number(&token))
}

/// Whether two names are the same up to their first number.
fn are_kin(a: &str, b: &str) -> bool {
    let start = |name| READINGS[0].tokens(name).take_while(|it| !is_number(it));
    start(a).eq(start(b))
}

/// Whether the names start alike and numbers tell them all apart, as in `face` and `face (2)`, but
/// not `2k_front` and `2k_side`, or `front_0` and `side_90`.
fn are_numbered(files: &[File], order: &[usize]) -> Result<bool> {
    let numbers = |&index: &usize| READINGS[1].tokens(files[index].name).filter(is_number);
    let mut all: Vec<Vec<Token>> = order.iter().map(|it| numbers(it).collect()).collect();
    sort::by(&mut all, Ord::cmp)?;
    let is_kin = |&index: &usize| are_kin(files[index].name, files[order[0]].name);
    Ok(order.iter().all(is_kin) && all.windows(2).all(|pair| pair[0] != pair[1]))
}
