use super::{
    props::{Props, Shading},
    *,
};

#[test]
fn glass_and_a_hosts_quad_in_mid_air_find_lights_that_touch_nothing_else() -> Result {
    let (engine, mut scene) = (engine(), stage());
    let mut renderer = renderer(engine.host_device());
    let [glass, quad] = [-1.5, 1.5].map(|x| Cuboid::new([x, 1.8, 1.0], [1.0, 0.8, 0.0], [0.8, 0.8, 0.8, 0.6]));
    glass.add_to(&mut scene)?;
    let mut props = Props::new(&engine, &renderer, &[(quad, Shading::Blended)])?;
    let mut render = |scene: &mut Scene, culling, pass| {
        renderer.configure(|settings| (settings.light_culling, settings.light_pass) = (culling, pass))?;
        engine.render(&mut renderer, scene, SIZE, |target| View::new(camera(), target).with_hooks(&mut props))
    };
    let before = render(&mut scene, true, LightPass::Forward)?;
    for (id, pane) in [("at the glass", glass), ("at the quad", quad)] {
        scene.set_light_by_id(
            id,
            scene.root(),
            Transform::at(pane.center + Vec3::Z * 0.2),
            Light::point(1.0).with_range(0.5),
        )?;
    }
    for pass in [LightPass::Forward, LightPass::Deferred] {
        let binned = render(&mut scene, true, pass)?;
        assert!(
            [glass, quad]
                .iter()
                .all(|pane| binned.at(camera(), pane.center).x > before.at(camera(), pane.center).x + 1.0)
        );
        assert!(binned == render(&mut scene, false, pass)?, "{pass:?}");
    }
    Ok(())
}

#[test]
fn a_hosts_casters_are_drawn_when_they_change_and_only_then() -> Result {
    let (engine, mut scene) = (engine(), stage());
    let (mut cached, mut uncached) = (renderer(engine.host_device()), renderer(engine.host_device()));
    uncached.configure_shadows(|shadows| shadows.cache = false)?;
    let block = |x| (Cuboid::new([x, 0.6, 1.1], [0.5, 1.2, 0.5], [0.2, 0.6, 0.3, 1.0]), Shading::Deferred);
    let (mut props, mut twins) = (Props::new(&engine, &cached, &[])?, Props::new(&engine, &uncached, &[])?);
    // The props, their `changed` flag, and whether any must be drawn.
    let steps: [(&[_], bool, bool); 6] = [
        (&[block(-1.1)], false, true),
        (&[block(-1.1)], false, false),
        (&[block(-1.1)], true, true),
        (&[block(1.3)], false, true),
        (&[block(1.3)], false, false),
        (&[], false, false),
    ];
    for (step, (shown, changed, drawn)) in steps.into_iter().enumerate() {
        props.set(shown);
        twins.set(shown);
        props.casters.iter_mut().for_each(|caster| caster.changed = changed);
        props.shadow_draws = 0;
        let found = engine
            .render(&mut cached, &mut scene, SIZE, |target| View::new(camera(), target).with_hooks(&mut props))?;
        let expected = engine
            .render(&mut uncached, &mut scene, SIZE, |target| View::new(camera(), target).with_hooks(&mut twins))?;
        assert!(found.agreement(&expected, 0.001) > 0.999 && (props.shadow_draws > 0) == drawn, "step {step}");
    }
    Ok(())
}
