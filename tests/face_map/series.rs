//! Picking masks from files, their order, and the tones that they are painted in.

use inkhull::face_map::{Builder, Curve, File, Format, Mask, Series, Survey, Transparency};

const WIDTH: usize = 240;

fn survey(pixels: &[u8]) -> Survey {
    let mask = Mask {
        pixels,
        width: WIDTH,
        height: 1,
        channels: 1,
    };
    Survey::of(mask, Transparency::Auto).unwrap()
}

/// `step` of `steps` of it are dark.
fn painted(step: usize, steps: usize, [dark, light]: [u8; 2]) -> Vec<u8> {
    (0..WIDTH)
        .map(|x| {
            if x * steps < step * WIDTH {
                dark
            } else {
                light
            }
        })
        .collect()
}

/// `masks` run from light to dark. The files are `given`, and one that is no mask is a gradient.
fn plan(
    masks: &[&str],
    given: &[&str],
    is_folder: bool,
) -> Result<(Vec<String>, Vec<String>), String> {
    let look = |name: &&str| match masks.iter().position(|mask| mask == name) {
        Some(step) => survey(&painted(step, masks.len() - 1, [0, 255])),
        None => survey(&(0..WIDTH as u8).collect::<Vec<_>>()),
    };
    let surveys: Vec<Survey> = given.iter().map(look).collect();
    let file = |(&name, survey)| File {
        name,
        is_labelled: name.contains("labelled"),
        survey: Some(survey),
    };
    let files: Vec<File> = given.iter().zip(&surveys).map(file).collect();
    let series = if is_folder {
        Series::from_folder(&files)
    } else {
        Series::from_list(&files)
    };
    let series = series.map_err(|error| error.to_string())?;
    Ok((
        series.order.iter().map(|&at| given[at].into()).collect(),
        series.notes,
    ))
}

const NAMED: [&[&str]; 14] = [
    &["1.png", "2.png", "9.png", "10.png", "11.png"],
    &[
        "３０.png",
        "６０.png",
        "９０.png",
        "１２０.png",
        "１８０.png",
    ],
    &["1.png", "1.25.png", "1.5.png", "2.png"],
    &["0.png", "22,5.png", "45.png", "112,5.png"],
    &["mask 1.png", "mask2.png", "mask 3.png", "Mask_10.PNG"],
    &["face.png", "face (2).png", "face (3).png", "face (10).png"],
    &["face.png", "face - Copy.png", "face - Copy (2).png"],
    &["v1.8.png", "v1.9.png", "v1.10.png", "v1.11.png"],
    &["light-90.png", "light-45.png", "light0.png", "light45.png"],
    &["a.png", "b.png", "c.png"],
    &["sdf2k_1.png", "sdf2k_2.png", "sdf2k_10.png"],
    &["face.png", "face2.png", "face10.png"],
    &["1.png", "2.jpg", "3.JPEG", "4.png"],
    &["影　１.png", "影2.png", "影（１０）.png"],
];

#[test]
fn a_list_a_folder_and_a_shells_glob_all_give_the_order_that_a_person_reads() {
    for masks in NAMED {
        let expected = Ok((masks.iter().map(|&name| name.into()).collect(), vec![]));
        assert_eq!(plan(masks, masks, false), expected);
        let mut given = masks.to_vec();
        given.sort_unstable();
        let (mut globbed, notes) = plan(masks, &given, false).unwrap();
        // Either direction gives the same map.
        if globbed[0] != masks[0] {
            globbed.reverse();
        }
        assert_eq!(Ok((globbed, notes)), expected);
        given.reverse();
        assert_eq!(plan(masks, &given, true), expected);
    }
}

#[test]
fn a_typed_list_stays_as_typed_even_against_its_numbers_or_its_nesting() {
    let masks = ["3.png", "1.png", "2.png"];
    assert_eq!(plan(&masks, &masks, false).unwrap().0, masks);
    let wrong = ["2.png", "3.png", "1.png"];
    assert_eq!(plan(&masks, &wrong, false).unwrap().0, wrong);
    // Alphabetical by chance, and right as it is.
    let masks = ["10.png", "2.png", "3.png"];
    assert_eq!(plan(&masks, &masks, false).unwrap().0, masks);
}

#[test]
fn names_that_give_no_order_are_ordered_by_the_masks_with_a_note() {
    for masks in [
        ["front.png", "side.png", "back.png"],
        ["sdf2k_front.png", "sdf2k_side.png", "sdf2k_back.png"],
        ["front_0.png", "side_90.png", "back_180.png"],
    ] {
        for is_folder in [true, false] {
            let (order, notes) = plan(&masks, &[masks[2], masks[0], masks[1]], is_folder).unwrap();
            assert_eq!(order, masks);
            assert!(notes[0].ends_with(&masks.join(", ")));
        }
    }
}

#[test]
fn maps_and_other_pictures_beside_the_masks_are_left_out_with_a_note() {
    let masks = ["m1.png", "m2.png", "m3.png", "m4.png"];
    for stray in [
        "FaceMap.png",
        "m.png",
        "labelled 2.png",
        "skin.jpg",
        "m2.jpg",
    ] {
        let given = [
            &masks[..],
            &[stray, "m1.psd", "m1.png.meta", "._m1.png", "skin.tga"],
        ]
        .concat();
        let (order, notes) = plan(&masks, &given, true).unwrap();
        assert_eq!(order, masks);
        assert!(notes.len() == 1 && notes[0].starts_with(stray), "{notes:?}");
    }
    assert_eq!(
        plan(&masks, &[&["FaceMap.png"], &masks[..]].concat(), false)
            .unwrap()
            .0,
        masks
    );
    let message = plan(&masks, &[&masks[..], &["m5.tga"]].concat(), true).unwrap_err();
    assert!(message.starts_with("m5.tga seems to be a mask"));
}

fn map(
    masks: &[Vec<u8>],
    channels: usize,
    transparency: Transparency,
    surveyed: bool,
) -> Result<Vec<u8>, String> {
    let masks = masks.iter().map(|pixels| Mask {
        pixels,
        width: WIDTH,
        height: 1,
        channels,
    });
    let surveys: Vec<Survey> = masks
        .clone()
        .map(|it| Survey::of(it, transparency).unwrap())
        .collect();
    let file = |survey| File {
        name: "",
        is_labelled: false,
        survey: Some(survey),
    };
    let mut builder = Builder::new(surveys.len(), None, transparency).unwrap();
    if surveyed {
        let series = Series::from_list(&surveys.iter().map(file).collect::<Vec<_>>()).unwrap();
        builder.set_threshold(series.threshold).unwrap();
    }
    masks.for_each(|mask| builder.add(mask).unwrap());
    let mut map = vec![0; WIDTH];
    let written = builder.write(Format::Grey8, Curve::Angle, &mut map);
    written.map(|_| map).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_sweeps(map: Result<Vec<u8>, String>) {
    let mut texels = map.unwrap().into_iter().enumerate();
    assert!(texels.all(|(x, value)| usize::from(value).abs_diff(x * 255 / WIDTH) <= 2));
}

#[test]
fn any_two_tones_give_the_same_map_or_the_cause() {
    let series = |tones| {
        (0..5)
            .map(|step| painted(step, 4, tones))
            .collect::<Vec<_>>()
    };
    for tones in [
        [0, 255],
        [128, 255],
        [127, 255],
        [200, 255],
        [0, 100],
        [60, 200],
    ] {
        assert_sweeps(map(&series(tones), 1, Transparency::Auto, true));
    }
    let constant = map(&series([128, 255]), 1, Transparency::Auto, false);
    assert!(constant.unwrap_err().contains("darker than 128"));

    let layer = |mask: Vec<u8>| {
        mask.into_iter()
            .flat_map(|lit| [232, 180, 165, !lit])
            .collect()
    };
    let skin: Vec<Vec<u8>> = series([0, 255]).into_iter().map(layer).collect();
    assert!(
        map(&skin, 4, Transparency::Auto, true)
            .unwrap_err()
            .contains("set transparency to lit")
    );
    assert_sweeps(map(&skin, 4, Transparency::Lit, true));
}
