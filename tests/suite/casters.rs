//! A mesh casts what it shows, under each kind of light.

use crate::support::*;
use ashlight::{glam::*, *};

/// Calls `test` with a floor under the sun, a point light and a spot, and a way to check the area
/// of a shadow. That is given as the area of its caster, which must lie 1 m up.
fn under_each_light(test: impl Fn(&mut Scene, &mut dyn FnMut(&mut Scene, f32, &str))) {
    let mut lab = Lab::new();
    lab.configure_shadows(|shadows| shadows.map_size = 512);
    for (kind, spot, magnification) in [("sun", None, 1.0), ("point", None, 1.25), ("spot", Some(Spot::new(0.8)), 1.25)]
    {
        let mut scene = floor_scene(10.0);
        if kind == "sun" {
            set_sun(&mut scene, Light::sun(3.0), 90.0);
        } else {
            add_light(&mut scene, Vec3::Y * 5.0, Light::point(50.0).with_spot(spot).with_shadows(true));
        }
        test(&mut scene, &mut |scene, area, what| {
            let shot = Shot::plan(Vec3::Y * 0.05, 3.0, 120);
            let found = lab.visibility(scene, shot).shadow_area() / (magnification * magnification);
            assert!((found - area).abs() <= 0.05 * area + 1e-3, "{what}, {kind}: {found} m2, not {area}");
        });
    }
}

#[test]
fn cut_out_materials_cast_what_is_left_of_them() {
    under_each_light(|scene, check| {
        let checker: Vec<_> = (0..16).map(|index| [255, 255, 255, (index + index / 4) % 2 * 255]).collect();
        let material = lambert(ALBEDO).with_base_color_texture(texels(4, &checker));
        let quad = add_plate(scene, Vec3::Y, 2.0, material.clone());
        for (alpha, mode, area) in [
            (1.0, AlphaMode::Mask(0.5), 2.0),
            (0.0, AlphaMode::Mask(0.5), 0.0),
            (0.0, AlphaMode::Opaque, 4.0),
            (0.6, AlphaMode::Blend, 2.0),
            (0.4, AlphaMode::Blend, 0.0),
        ] {
            scene.set_material(quad, material.clone().with_alpha(alpha, mode)).unwrap();
            check(scene, area, &format!("alpha {alpha}, {mode:?}"));
        }
    });
}

#[test]
fn skinned_and_morphed_meshes_cast_their_pose() {
    under_each_light(|scene, check| {
        let flap = add_flap(scene, Vec3::Y);
        check(scene, 2.0, "at rest");
        scene.set_transform(flap.hinge, Transform::at(Vec3::X * 0.75)).unwrap();
        check(scene, 2.75, "stretched by a joint");
        scene.set_morph_weights(flap.mesh, &[1.0]).unwrap();
        check(scene, 3.75, "and by a morph");
        scene.set_transform(flap.hinge, Transform::at(Vec3::X * -0.5)).unwrap();
        check(scene, 2.5, "shortened by the joint");
    });
}

#[test]
fn casting_and_receiving_can_be_turned_off_for_a_node() {
    under_each_light(|scene, check| {
        let (plate, floor) = (add_plate(scene, Vec3::Y, 2.0, lambert(ALBEDO)), scene.mesh_by_id("floor").unwrap());
        for on in [false, true] {
            scene.set_cast_shadows(plate, on).unwrap();
            check(scene, 4.0 * f32::from(on), "casting");
        }
        for on in [false, true] {
            scene.set_receive_shadows(floor, on).unwrap();
            check(scene, 4.0 * f32::from(on), "receiving");
        }
        scene.set_receive_shadows(plate, false).unwrap();
        scene.set_cast_shadows(floor, false).unwrap();
        check(scene, 4.0, "a caster that receives nothing, over a receiver that casts nothing");
    });
}

#[test]
fn mirrored_and_upturned_meshes_cast_alike() {
    under_each_light(|scene, check| {
        let slab = MeshData::cuboid(vec3(2.0, 0.01, 2.0));
        for data in [slab, MeshData::plane(Vec2::splat(2.0))] {
            let node = add_mesh(scene, data, Transform::IDENTITY, lambert(ALBEDO));
            for scale in [vec3(-1.0, 1.0, 1.0), vec3(1.0, -1.0, -1.0)] {
                scene.set_transform(node, Transform::at(Vec3::Y).scaled(scale)).unwrap();
                check(scene, 4.0, &format!("scale {scale}"));
            }
            scene.remove_node(node).unwrap();
        }
    });
}

#[test]
fn a_blended_surface_receives_shadows() {
    under_each_light(|scene, check| {
        scene.edit_material("floor", |floor| (floor.alpha, floor.alpha_mode) = (0.3, AlphaMode::Blend)).unwrap();
        add_plate(scene, Vec3::Y, 2.0, lambert(ALBEDO));
        check(scene, 4.0, "on glass");
    });
}
