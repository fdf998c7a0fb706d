//! A steady frame takes nothing from the heap.

use crate::support::*;
use ashlight::{glam::*, host::*, *};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

/// It sees Rust's allocations, and not the driver's.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn a_steady_frame_with_moving_lights_casters_and_camera_allocates_nothing() {
    const PERIOD: usize = 12;
    let (mut host, mut scene) = (Headless::new(&Options::default()).unwrap(), floor_scene(20.0));
    host.renderer_mut().configure_shadows(|shadows| (shadows.map_size, shadows.atlas_size) = (128, 512)).unwrap();
    set_sun(&mut scene, Light::sun(1.0), 40.0);
    let lamps = [true, true, false]
        .map(|shadows| add_light(&mut scene, Vec3::Y * 3.0, Light::point(9.0).with_shadows(shadows)));
    let flap = add_flap(&mut scene, Vec3::Y);
    add_plate(&mut scene, Vec3::Y * 0.5, 1.0, lambert(ALBEDO).with_alpha(0.4, AlphaMode::Blend));

    let counts = [(); 4].map(|()| {
        let before = ALLOCATIONS.get();
        for step in 0..PERIOD {
            let turn = Quat::from_rotation_y(std::f32::consts::TAU * step as f32 / PERIOD as f32);
            lamps[1..]
                .iter()
                .for_each(|&lamp| scene.set_transform(lamp, Transform::at(turn * vec3(2.0, 2.0, 0.0))).unwrap());
            scene.set_transform(flap.hinge, Transform::IDENTITY.rotated(turn)).unwrap();
            let shot = Shot::looking(turn * vec3(0.0, 3.0, 5.0), Vec3::ZERO, [48, 32]);
            host.submit(&scene.snapshot(), shot.camera, shot.size, Output::ToneMapped).unwrap();
        }
        ALLOCATIONS.get() - before
    });
    assert!(counts[0] > 0 && counts[3] == 0, "allocations in each period: {counts:?}");
}
