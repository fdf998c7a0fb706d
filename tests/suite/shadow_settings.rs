//! Each shadow setting does what it says, from the next frame on. For `max_casters`, see `shadow_budget`.

use crate::support::*;
use ashlight::{glam::*, *};

/// A turned plate 1 m up, under the sun or a point light.
fn plate_scene(is_sun: bool) -> Scene {
    let mut scene = floor_scene(10.0);
    let pose = Transform::at(Vec3::Y).rotated(Quat::from_rotation_y(0.3));
    add_mesh(&mut scene, MeshData::plane(Vec2::splat(1.5)), pose, lambert(ALBEDO));
    if is_sun {
        set_sun(&mut scene, Light::sun(3.0), 60.0);
    } else {
        add_light(&mut scene, vec3(-1.5, 4.0, 0.0), Light::point(50.0).with_shadows(true));
    }
    scene
}

fn plan() -> Shot {
    Shot::plan(Vec3::Y * 0.5, 3.0, 128)
}

/// V of the plate's scene after each change.
fn sweep<const N: usize>(is_sun: bool, changes: [Edit<ShadowSettings>; N]) -> [Frame<f32>; N] {
    let (mut lab, mut scene) = (Lab::new(), plate_scene(is_sun));
    let unshadowed = lab.unshadowed(&mut scene, plan());
    changes.map(|change| {
        lab.configure_shadows(change);
        lab.radiance(&mut scene, plan()).over(&unshadowed)
    })
}

#[test]
fn map_size_sets_how_sharp_the_suns_shadows_are() {
    let [fine, coarse] = sweep(true, [|shadows| shadows.map_size = 400, |shadows| shadows.map_size = 100]);
    assert_near(coarse.penumbra_area() / fine.penumbra_area(), 4.0, 0.25, "a quarter of the texels a side");
    assert_near(coarse.shadow_area(), 2.25, 0.05, "the area");
}

#[test]
fn resolution_scale_sets_how_sharp_positional_shadows_are() {
    let [fine, coarse] =
        sweep(false, [|shadows| shadows.resolution_scale = 0.4, |shadows| shadows.resolution_scale = 0.1]);
    assert_near(coarse.penumbra_area() / fine.penumbra_area(), 4.0, 0.25, "a quarter of the scale");
    assert_near(coarse.shadow_area(), 4.0, 0.05, "the area");
}

#[test]
fn a_small_atlas_shrinks_tiles_and_keeps_their_shadows() {
    let [fine, coarse] = sweep(false, [|shadows| shadows.atlas_size = 4096, |shadows| shadows.atlas_size = 256]);
    assert!(coarse.penumbra_area() > 2.0 * fine.penumbra_area());
    assert_near(coarse.shadow_area(), 4.0, 0.05, "the area");
}

#[test]
fn bias_moves_receivers_towards_the_light() {
    for is_sun in [true, false] {
        let coarse: Edit<ShadowSettings> = |shadows| (shadows.map_size, shadows.resolution_scale) = (256, 0.5);
        let [usual, short, past] =
            sweep(is_sun, [coarse, |shadows| shadows.bias = 5.0, |shadows| shadows.bias = 100.0]);
        assert_near(short.shadow_area(), usual.shadow_area(), 0.01, "short of the plate");
        assert!(usual.shadow_area() > 2.0 && past.shadow_area() == 0.0, "past the plate");
    }
}

#[test]
fn slope_scale_moves_receivers_along_their_normal() {
    let middle = |seen: &Frame<f32>| {
        let dark = || seen.floor().map(|(point, value)| (point.x, 1.0 - value));
        dark().map(|(x, share)| x * share).sum::<f32>() / dark().map(|(_, share)| share).sum::<f32>()
    };
    for is_sun in [true, false] {
        let none: Edit<ShadowSettings> = |shadows| (shadows.map_size, shadows.slope_scale) = (256, 0.0);
        let frames = sweep(is_sun, [none, |shadows| shadows.slope_scale = 10.0, |shadows| shadows.slope_scale = 20.0]);
        // A lifted floor meets the slanting shadow nearer to its caster.
        let [none, some, twice] = frames.each_ref().map(middle);
        assert!(none - some > 0.02, "{none}, {some}");
        assert_near(none - twice, 2.0 * (none - some), 0.15, "twice the scale");
    }
}

/// Plates 5, 20 and 60 m ahead of a camera, under a sun at the zenith.
fn avenue() -> (Scene, Shot, [Vec3; 3]) {
    let mut scene = floor_scene(200.0);
    set_sun(&mut scene, Light::sun(3.0), 90.0);
    let places = [5.0, 20.0, 60.0].map(|distance| Vec3::NEG_Z * distance);
    for place in places {
        add_plate(&mut scene, place.with_y(9.0), place.length() * 0.6, lambert(ALBEDO));
    }
    (scene, Shot::looking(Vec3::Y * 4.0, Vec3::NEG_Z * 8.0, [96, 192]), places)
}

#[test]
fn half_extent_sets_how_far_the_suns_shadows_reach() {
    let (mut lab, (mut scene, shot, places)) = (Lab::new(), avenue());
    for (half_extent, expected) in [(0.0, [0.0; 3]), (30.0, [0.0, 0.0, 1.0]), (10.0, [0.0, 1.0, 1.0])] {
        lab.configure_shadows(|shadows| (shadows.half_extent, shadows.map_size) = (half_extent, 512));
        let seen = lab.visibility(&mut scene, shot);
        assert_color(
            1.0 + Vec3::from(places.map(|place| seen.at(place))),
            1.0 + Vec3::from(expected),
            0.005,
            half_extent,
        );
    }
}

#[test]
fn more_cascades_sharpen_what_is_near() {
    let (mut lab, (mut scene, shot, places)) = (Lab::new(), avenue());
    let blurred = [1, 2, 3, 4].map(|cascades| {
        lab.configure_shadows(|shadows| {
            (shadows.cascades, shadows.map_size, shadows.half_extent) = (cascades, 256, 90.0)
        });
        let seen = lab.visibility(&mut scene, shot);
        assert_eq!(lab.statistics().shadow_views_drawn, cascades);
        assert!(places.iter().all(|&place| seen.at(place) < 0.05), "{cascades} cascades");
        seen.floor().filter(|(point, value)| point.z > -8.0 && (0.05..0.95).contains(value)).count()
    });
    assert!(blurred.is_sorted_by(|a, b| a >= b) && blurred[0] > 4 * blurred[3], "{blurred:?}");
}

#[test]
fn without_the_cache_every_frame_draws_its_maps() {
    let mut lab = Lab::new();
    for is_sun in [true, false] {
        let mut scene = plate_scene(is_sun);
        let frames = [true, true, false, false].map(|cache| {
            lab.configure_shadows(|shadows| (shadows.cache, shadows.map_size) = (cache, 256));
            (lab.radiance(&mut scene, plan()), lab.statistics().shadow_views_drawn)
        });
        let all = frames[0].1;
        assert!(all > 0 && frames.iter().all(|(frame, _)| *frame == frames[0].0));
        assert_eq!(frames.map(|(_, drawn)| drawn), [all, 0, all, all]);
    }
}

#[test]
fn settings_hold_before_the_first_frame_through_resizes_and_with_frames_in_flight() {
    let (mut host, mut scene) = (headless(), plate_scene(true));
    add_light(&mut scene, Vec3::Y * 3.0, Light::point(20.0).with_shadows(true));
    let mut expected = ShadowSettings::default();
    (expected.map_size, expected.bias, expected.atlas_size) = (64, 2.0, 256);
    host.renderer_mut().configure_shadows(|shadows| shadows.map_size = 64).unwrap();
    host.renderer_mut().configure_shadows(|shadows| (shadows.bias, shadows.atlas_size) = (2.0, 256)).unwrap();
    assert_eq!(host.renderer().settings().shadows, expected);
    let first = plan().render(&mut host, &mut scene, Output::Linear);

    Shot { size: [37, 90], ..plan() }.render(&mut host, &mut scene, Output::Linear);
    assert!(plan().render(&mut host, &mut scene, Output::Linear) == first, "after a resize");

    for (map_size, atlas_size) in [(300, 1024), (16, 512), (512, 2048)] {
        host.renderer_mut()
            .configure_shadows(|shadows| (shadows.map_size, shadows.atlas_size) = (map_size, atlas_size))
            .unwrap();
        host.submit(&scene.snapshot(), plan().camera, plan().size, Output::Linear).unwrap();
    }
    assert!(host.read().unwrap().pixels() != first.pixels);
    host.renderer_mut().configure_shadows(|shadows| *shadows = expected).unwrap();
    assert!(plan().render(&mut host, &mut scene, Output::Linear) == first, "after other settings");
}

#[test]
fn a_refused_value_is_named_and_all_settings_stay() {
    let mut lab = Lab::new();
    let before = *lab.host().renderer().settings();
    let refused: [(&str, Edit<ShadowSettings>); 13] = [
        ("map_size is 0", |shadows| shadows.map_size = 0),
        ("map_size is 1048576", |shadows| shadows.map_size = 1 << 20),
        ("bias is -1", |shadows| shadows.bias = -1.0),
        ("bias is NaN", |shadows| shadows.bias = f32::NAN),
        ("slope_scale is inf", |shadows| shadows.slope_scale = f32::INFINITY),
        ("half_extent is -5", |shadows| shadows.half_extent = -5.0),
        ("cascades is 0", |shadows| shadows.cascades = 0),
        ("cascades is 5", |shadows| shadows.cascades = 5),
        ("atlas_size is 128", |shadows| shadows.atlas_size = 128),
        ("atlas_size is 1000", |shadows| shadows.atlas_size = 1000),
        ("atlas_size is 1048576", |shadows| shadows.atlas_size = 1 << 20),
        ("max_casters is 1025", |shadows| shadows.max_casters = 1025),
        ("resolution_scale is 0", |shadows| shadows.resolution_scale = 0.0),
    ];
    for (message, change) in refused {
        let result = lab.host().renderer_mut().configure_shadows(|shadows| {
            shadows.cache = false;
            change(shadows);
        });
        let error = result.unwrap_err().to_string();
        assert!(error.contains(&format!("shadows.{message}")), "{error}");
        assert_eq!(*lab.host().renderer().settings(), before);
    }
}
