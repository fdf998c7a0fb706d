//! Which devices there are, and which to take.

use super::{
    Options,
    instance::{self, INSTALL_A_DRIVER, Instance},
};
use crate::{Error, Requirements, Result};
use ash::vk::{self, PhysicalDeviceType as Type};
use std::{cmp::Reverse, ffi::CStr};

/// From the most wanted to the least.
const KINDS: [(Type, &str); 5] = [
    (Type::DISCRETE_GPU, "discrete"),
    (Type::INTEGRATED_GPU, "integrated"),
    (Type::VIRTUAL_GPU, "virtual"),
    (Type::CPU, "cpu"),
    (Type::OTHER, "other"),
];

/// One of [`devices`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// Its place in the list, for [`Options::with_device`].
    pub index: usize,
    /// As its driver names it.
    pub name: String,
    /// `discrete`, `integrated`, `virtual`, `cpu` or `other`.
    pub kind: &'static str,
    /// Its Vulkan version, such as `1.3.230`.
    pub api_version: String,
    /// Its driver's name and version.
    pub driver: String,
    /// Why the renderer cannot use it.
    pub problem: Option<Error>,
    /// Whether it is the one taken by default: the usable device of the first kind, with the most memory.
    pub best: bool,
}

/// Lists the machine's Vulkan devices. Without any, the error says what to install.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    let options = Options::default();
    let candidates = survey(&Instance::new(&options)?, &options)?;
    let best = best(candidates.iter()).map(|candidate| candidate.info.index).ok();
    Ok(candidates
        .into_iter()
        .map(|Candidate { info, .. }| DeviceInfo { best: Some(info.index) == best, ..info })
        .collect())
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) info: DeviceInfo,
    pub(super) physical: vk::PhysicalDevice,
    pub(super) queue_family: u32,
    /// Lower is better: the kind, then the largest heap.
    rank: (usize, Reverse<u64>),
}

/// The device that `options` name, or the best.
pub(super) fn choose(instance: &Instance, options: &Options) -> Result<Candidate> {
    let candidates = survey(instance, options)?;
    let Some(query) = &options.device else { return best(candidates.iter()).cloned() };
    let wanted = query.trim().to_lowercase();
    // A number past the list may still be part of a name, as in "4090". A single digit is too likely a slip.
    let matches: Vec<&Candidate> = match wanted.parse::<usize>() {
        Ok(index) if index < candidates.len().max(10) => candidates.get(index).into_iter().collect(),
        _ => candidates.iter().filter(|candidate| candidate.info.name.to_lowercase().contains(&wanted)).collect(),
    };
    if matches.is_empty() {
        let known: Vec<String> =
            candidates.iter().map(|Candidate { info, .. }| format!("{}: {}", info.index, info.name)).collect();
        return Err(Error::not_found(format!("there is no device `{query}`, only {}", known.join("; "))));
    }
    best(matches.into_iter()).cloned()
}

/// The error tells what is wrong with each.
fn best<'a>(candidates: impl Iterator<Item = &'a Candidate> + Clone) -> Result<&'a Candidate> {
    let usable = candidates.clone().filter(|candidate| candidate.info.problem.is_none());
    usable.min_by_key(|candidate| candidate.rank).ok_or_else(|| {
        let problems: Vec<String> =
            candidates.flat_map(|candidate| &candidate.info.problem).map(Error::to_string).collect();
        Error::unsupported(problems.join("; "))
    })
}

fn survey(instance: &Instance, options: &Options) -> Result<Vec<Candidate>> {
    // SAFETY: the instance is alive.
    let all = unsafe { instance.raw.enumerate_physical_devices() }.map_err(instance::no_driver)?;
    if all.is_empty() {
        return Err(Error::unsupported(format!("there is no Vulkan device: {INSTALL_A_DRIVER}")));
    }
    Ok(all.into_iter().enumerate().map(|(index, physical)| examine(instance, options, index, physical)).collect())
}

fn examine(instance: &Instance, options: &Options, index: usize, physical: vk::PhysicalDevice) -> Candidate {
    let mut driver = vk::PhysicalDeviceDriverProperties::default();
    // SAFETY: the device is this instance's, and is asked for its driver only if it has Vulkan 1.2.
    let (properties, memory) = unsafe {
        let properties = instance.raw.get_physical_device_properties(physical);
        if properties.api_version >= vk::API_VERSION_1_2 {
            let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
            instance.raw.get_physical_device_properties2(physical, &mut all);
        }
        (properties, instance.raw.get_physical_device_memory_properties(physical))
    };
    let text = |text: Result<&CStr, _>| text.unwrap_or_default().to_string_lossy().into_owned();
    let name = text(properties.device_name_as_c_str());
    let kind = KINDS.iter().position(|&(kind, _)| kind == properties.device_type).unwrap_or(KINDS.len() - 1);
    let heaps =
        memory.memory_heaps_as_slice().iter().filter(|heap| heap.flags.contains(vk::MemoryHeapFlags::DEVICE_LOCAL));
    let [major, minor, patch] =
        [vk::api_version_major, vk::api_version_minor, vk::api_version_patch].map(|part| part(properties.api_version));
    let queue_family = usable_queue_family(instance, options, physical, &name);
    Candidate {
        physical,
        queue_family: queue_family.clone().unwrap_or_default(),
        rank: (kind, Reverse(heaps.map(|heap| heap.size).max().unwrap_or_default())),
        info: DeviceInfo {
            index,
            name,
            kind: KINDS[kind].1,
            api_version: format!("{major}.{minor}.{patch}"),
            driver: format!("{} {}", text(driver.driver_name_as_c_str()), text(driver.driver_info_as_c_str())),
            problem: queue_family.err(),
            best: false,
        },
    }
}

/// The family to render and present with, or what the device lacks.
fn usable_queue_family(
    instance: &Instance,
    options: &Options,
    physical: vk::PhysicalDevice,
    name: &str,
) -> Result<u32> {
    // SAFETY: the device is this instance's, which asked for the required version.
    let (extensions, families) = unsafe {
        Requirements::check(&instance.raw, physical)?;
        (
            instance.raw.enumerate_device_extension_properties(physical)?,
            instance.raw.get_physical_device_queue_family_properties(physical),
        )
    };
    if let Some(missing) = options.device_extensions.iter().find(|name| !instance::offers(&extensions, name)) {
        return Err(Error::unsupported(format!("{name} lacks the extension {missing:?}")));
    }
    let mut able =
        (0..).zip(families).filter(|(_, family)| family.queue_flags.contains(Requirements::QUEUE_FLAGS)).peekable();
    let lack = if able.peek().is_some() { "can present to this window" } else { "does both graphics and compute" };
    able.map(|(index, _)| index)
        .find(|&index| instance.can_present(physical, index))
        .ok_or_else(|| Error::unsupported(format!("{name} has no queue that {lack}")))
}
