//! A running game's edits allocate nothing.

use super::*;
use crate::{Camera, scene::model::ModelCamera};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: Both methods hand their arguments to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: The caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `alloc` got the pointer from the system allocator, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The allocations of `frames` frames after a warm-up, while the latest three snapshots are held.
fn allocations(scene: &mut Scene, frames: usize, mut edit: impl FnMut(&mut Scene, f32)) -> u64 {
    const WARM_UP: usize = 8;
    let mut held = [const { None }; 3];
    for frame in 0..WARM_UP + frames {
        if frame == WARM_UP {
            ALLOCATIONS.set(0);
        }
        edit(scene, frame as f32);
        held[frame % 3] = Some(scene.snapshot());
    }
    ALLOCATIONS.get()
}

#[test]
fn an_animated_frame_allocates_nothing() {
    let mut model = animation::arm();
    let cart = push_node(&mut model, "cart", None, Transform::IDENTITY);
    give_mesh(&mut model, cart, cube());
    model.cameras.push(ModelCamera { name: None, lens: Camera::perspective(1.0, 0.1).lens });
    model.nodes[cart as usize].camera = Some(0);
    // More than a shared list's journal holds, so that whole copies are covered too.
    for _ in 0..10_000 {
        let lamp = push_node(&mut model, "", Some(cart), at(0.0, 1.0, 0.0));
        give_light(&mut model, lamp, Light::spot(1.0, 0.5), false);
    }
    let morph = channel(0, Property::MorphWeights, &[0.0, 1.0]);
    push_clip(&mut model, "", vec![slide(cart), slide(2), morph]);
    let mut scene = scene_with(&model);
    let count = allocations(&mut scene, 9, |scene, frame| {
        scene.set_time(frame / 16.0).unwrap();
        assert_eq!(scene.camera("cart").unwrap().position().x, frame / 16.0);
    });
    assert_eq!(count, 0);
    assert!(scene.snapshot().light_poses.iter().all(|pose| pose.position == Vec3::new(1.0, 1.0, 0.0)));
}

#[test]
fn updates_of_one_id_leave_one_light_and_allocate_nothing() {
    let mut scene = Scene::new();
    let count = allocations(&mut scene, 100_000, |scene, frame| {
        let light = Light::point(frame);
        scene.set_light_by_id("slider", scene.root(), at(frame, 0.0, 0.0), light).unwrap();
    });
    assert_eq!((count, scene.lights().count(), scene.usage().nodes), (0, 1, 2));
}
