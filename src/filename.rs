//! Names for files that every system allows, and tells apart.

use unicode_normalization::UnicodeNormalization;

const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

/// Whether Windows takes it for a device, as it does whatever follows a dot.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let word = stem.trim_end_matches(char::is_numeric);
    DEVICES.contains(&word) || NUMBERED_DEVICES.contains(&word)
}

/// The same for two names that Windows or macOS would take for one: they ignore case, and macOS how accents are coded.
pub fn folded(name: &str) -> String {
    name.to_uppercase().to_lowercase().nfc().collect()
}
