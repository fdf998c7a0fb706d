use super::*;
use crate::{Bounds, Camera, scene::model::ModelCamera};
use glam::{Mat4, Vec3Swizzles, camera::rh::proj};

fn project(camera: &Camera, aspect: f32, point: Vec3) -> Vec3 {
    (camera.projection(aspect) * camera.view()).project_point3(point)
}

#[test]
fn clip_space_is_y_down_with_reversed_depth() {
    let right_angle = 90_f32.to_radians();
    let own = proj::vulkan::perspective(right_angle, 2.0, 1.0, 9.0);
    for (camera, depth_at_9) in [
        (Camera::perspective(right_angle, 1.0), 1.0 / 9.0),
        (Camera::perspective(right_angle, 1.0).with_far(9.0), 0.0),
        (Camera::orthographic(1.0, 1.0, 9.0), 0.0),
        (Camera::from_matrices(Mat4::IDENTITY, Camera::reverse_depth(own)), 0.0),
    ] {
        let camera = camera.looking_at(Vec3::X, Vec3::X * 2.0, Vec3::Y);
        camera.validate().unwrap();
        assert_near(project(&camera, 2.0, Vec3::new(2.0, 1.0, 2.0)), Vec3::new(1.0, -1.0, 1.0));
        assert_near(project(&camera, 2.0, Vec3::X * 10.0), Vec3::Z * depth_at_9);
    }
}

#[test]
fn bad_cameras_say_what_to_do() {
    let good = Camera::perspective(1.0, 0.1);
    let own = |projection| Camera::from_matrices(Mat4::IDENTITY, projection);
    let viewed = |view| Camera::from_matrices(view, good.projection(1.0));
    for (camera, words) in [
        (Camera::perspective(45.0, 0.1), "y_fov is 45"),
        (Camera::perspective(1.0, 0.0), "near is 0"),
        (good.with_far(0.05), "far is 0.05"),
        (Camera::orthographic(0.0, 0.0, 1.0), "half_height is 0"),
        (good.looking_at(Vec3::X, Vec3::X, Vec3::Y), "not finite"),
        (viewed(Mat4::ZERO), "not finite"),
        (viewed(Mat4::from_scale(Vec3::splat(2.0))), "without scale"),
        (own(Mat4::ZERO), "invertible"),
        (own(proj::vulkan::perspective(1.0, 1.0, 0.1, 9.0)), "Camera::reverse_depth"),
        (own(proj::vulkan::orthographic(-1.0, 1.0, -1.0, 1.0, 0.0, 9.0)), "Camera::reverse_depth"),
        (own(proj::directx::perspective_infinite_reverse(1.0, 1.0, 0.1)), "Y down"),
    ] {
        assert_refused(camera.validate(), words);
    }
}

#[test]
fn framing_fits_any_box_tightly() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..2000 {
        let unit = 10_f32.powi(rng.i32(-4..=5));
        let size = Vec3::from_array([(); 3].map(|()| 0.01 + rng.f32().powi(3))) * unit;
        let corner = Vec3::new(rng.f32(), -rng.f32(), rng.f32()) * unit;
        let (bounds, aspect) = (Bounds::around([corner, corner + size]), 0.4 + 2.0 * rng.f32());
        let camera = Camera::framing(bounds, aspect);
        camera.validate().unwrap();
        let seen = Bounds::around(bounds.corners().map(|corner| project(&camera, aspect, corner)));
        let extent = seen.min.xy().abs().max(seen.max.xy().abs()).max_element();
        assert!((0.9..0.96).contains(&extent), "{extent} of the picture for {bounds:?}");
        assert!(seen.min.z > 0.0 && seen.max.z < 1.0);
        assert!(camera.position().z > bounds.center().z || size.x < size.z || size.y < size.z);
    }
}

#[test]
fn framing_faces_flat_boxes_and_survives_empty_ones() {
    for normal in Vec3::AXES {
        let camera = Camera::framing(Bounds::around([Vec3::ZERO, Vec3::ONE - normal]), 1.5);
        assert!(camera.world_from_view.z_axis.truncate().dot(normal) > 0.9);
    }
    for bounds in [Bounds::EMPTY, Bounds::around([Vec3::ONE]), Bounds::around([Vec3::ZERO, Vec3::Z])] {
        for aspect in [1.0, 0.0, f32::NAN] {
            Camera::framing(bounds, aspect).validate().unwrap();
        }
    }
}

#[test]
fn a_models_cameras_are_found_in_file_order_and_follow_their_nodes() {
    let mut model = Model::default();
    let lens = Camera::perspective(1.0, 0.1).lens;
    model.cameras = ["Wide", "Close"].map(|name| ModelCamera { name: Some(name.into()), lens }).into();
    let dolly = push_node(&mut model, "Dolly", None, Transform::IDENTITY.scaled(Vec3::ZERO));
    push_node(&mut model, "Tripod", None, at(0.0, 2.0, 0.0).scaled(Vec3::NEG_ONE));
    (model.nodes[0].camera, model.nodes[1].camera) = (Some(1), Some(0));
    push_clip(&mut model, "", vec![slide(dolly)]);
    let mut scene = scene_with(&model);
    scene.set_time(1.0).unwrap();

    let placed = |transform| Ok(Camera::perspective(1.0, 0.1).with_transform(transform));
    for query in ["Close", "Dolly", "1"] {
        assert_eq!(scene.camera(query), placed(at(1.0, 0.0, 0.0)));
    }
    assert_eq!(scene.camera("0"), placed(at(0.0, 2.0, 0.0)));
    assert_refused(scene.camera("2"), "the scene has 2");
    assert_refused(scene.camera("wide"), "nearest is `Wide`");
    scene.add_model("again", &model).unwrap();
    assert_refused(scene.camera("Wide"), "cameras 0 and 2");
    scene.remove_model("m").unwrap();
    let names: Vec<_> = scene.cameras().filter_map(|camera| camera.name).collect();
    assert_eq!(names, ["Wide", "Close"]);
}
