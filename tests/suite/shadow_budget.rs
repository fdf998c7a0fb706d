//! `max_casters`: who gets a shadow, how it is lost, and what the statistics say.

use crate::support::*;
use ashlight::{glam::*, *};

fn lamp(candela: f32) -> Light {
    Light::point(candela).with_range(0.7).with_shadows(true)
}

/// A light whose pool is 1 m wide, over a plate whose shadow is 0.4 m wide.
fn add_stall(scene: &mut Scene, place: Vec3, light: Light) -> NodeId {
    add_plate(scene, place.with_y(0.25), 0.2, lambert(ALBEDO));
    add_light(scene, place.with_y(0.5), light)
}

fn counts(lab: &Lab) -> [u32; 3] {
    let statistics = lab.statistics();
    [statistics.lights_visible, statistics.lights_shadowed, statistics.lights_past_budget]
}

#[test]
fn the_most_significant_lights_get_the_budget_and_the_rest_still_shine() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(100.0));
    let stalls = [(-1.5, 2.0), (-0.5, 8.0), (0.5, 1.0), (1.5, 4.0)];
    for (x, candela) in stalls {
        add_stall(&mut scene, Vec3::X * x, lamp(candela));
    }
    // Neither takes any of it: one wants no shadow, and the other is out of view.
    add_stall(&mut scene, Vec3::Z * 1.5, lamp(99.0).with_shadows(false));
    add_stall(&mut scene, Vec3::X * 40.0, lamp(99.0));
    for budget in 0..=5 {
        lab.configure_shadows(|shadows| shadows.max_casters = budget);
        let seen = lab.visibility(&mut scene, Shot::plan(Vec3::Y * 0.1, 2.0, 64));
        assert_eq!(counts(&lab), [5, budget.min(4), 4 - budget.min(4)]);
        for (x, candela) in stalls {
            let brighter = stalls.iter().filter(|other| other.1 > candela).count() as u32;
            assert_near(
                seen.at(Vec3::X * x),
                f32::from(brighter >= budget),
                0.001,
                format_args!("{candela} cd of {budget}"),
            );
        }
    }
}

#[test]
fn of_equal_lights_the_nearer_gets_the_shadow() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(100.0));
    lab.configure_shadows(|shadows| shadows.max_casters = 1);
    for x in [-1.0, 1.0] {
        add_stall(&mut scene, Vec3::X * x, lamp(1.0));
    }
    for side in [Vec3::X, Vec3::NEG_X] {
        let seen = lab.visibility(&mut scene, Shot::looking(side * 2.5 + Vec3::Y * 1.2, Vec3::ZERO, [128, 128]));
        assert!(seen.at(side) < 0.01 && seen.at(-side) > 0.99, "from {side}");
    }
}

#[test]
fn a_shadow_fades_as_its_light_loses_the_budget() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(10.0));
    lab.configure_shadows(|shadows| shadows.max_casters = 1);
    add_stall(&mut scene, Vec3::NEG_X, lamp(1.0));
    let rival = add_stall(&mut scene, Vec3::X, lamp(1.0));
    let steps = (-15..=15).map(|step| {
        scene.set_light(rival, lamp(1.02_f32.powi(step))).unwrap();
        let seen = lab.visibility(&mut scene, Shot::plan(Vec3::Y * 0.1, 2.0, 48));
        vec2(seen.at(Vec3::NEG_X), seen.at(Vec3::X))
    });
    let steps: Vec<Vec2> = steps.collect();
    assert!(steps[0].abs_diff_eq(Vec2::Y, 1e-3) && steps[30].abs_diff_eq(Vec2::X, 1e-3), "{steps:?}");
    for pair in steps.windows(2) {
        let change = (pair[1] - pair[0]) * vec2(1.0, -1.0);
        assert!(change.min_element() > -0.002 && change.max_element() < 0.12, "a jump: {pair:?}");
    }
}

#[test]
fn a_thousand_and_twenty_four_lights_cast_at_once() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(40.0));
    let places = || (0..1024).map(|index| vec3((index % 32) as f32 - 15.5, 0.0, (index / 32) as f32 - 15.5));
    for (index, place) in places().enumerate() {
        add_stall(&mut scene, place, lamp(1.0).with_spot((index % 4 != 0).then(|| Spot::new(0.9))));
    }
    let shot = Shot::plan(Vec3::Y * 0.1, 16.0, 288);
    lab.radiance(&mut scene, shot);
    assert_eq!(counts(&lab), [1024, block::DEFAULT_CASTERS, 1024 - block::DEFAULT_CASTERS]);

    lab.configure_shadows(|shadows| shadows.max_casters = block::MAX_CASTERS);
    let seen = lab.visibility(&mut scene, shot);
    assert_eq!(counts(&lab), [1024, 1024, 0]);
    for place in places() {
        let [beneath, beside] = [place, place + Vec3::X / 3.0].map(|point| seen.shot.pixel_of(point));
        assert!(seen.pixel(beneath[0], beneath[1]) < 0.01 && seen.pixel(beside[0], beside[1]) > 0.99, "at {place}");
    }
}

#[test]
fn equal_lights_past_the_budget_do_not_take_all_shadows_away() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(10.0));
    lab.configure_shadows(|shadows| shadows.max_casters = 3);
    let places = [-1.5, -0.5, 0.5, 1.5].map(|x| Vec3::X * x);
    for place in places {
        add_stall(&mut scene, place, lamp(1.0));
    }
    let seen = lab.visibility(&mut scene, Shot::plan(vec3(-1.5, 0.1, 0.0), 4.0, 128));
    assert!(seen.at(places[0]) < 0.05, "V is {} in the middle of the view", seen.at(places[0]));
}
