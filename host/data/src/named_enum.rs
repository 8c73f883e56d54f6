/// An enum whose cases go by Minecraft's names in commands and in the WIT.
macro_rules! named_enum {
    ($(#[$doc:meta])* $name:ident { $($case:ident = $text:literal),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        pub enum $name {
            $($case),*
        }

        impl $name {
            pub const NAMES: &[&str] = &[$($text),*];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub fn parse(text: &str) -> crate::Result<Self> {
                $(if text.eq_ignore_ascii_case($text) {
                    return Ok(Self::$case);
                })*
                Err(crate::Error::NotFound(format!("\"{text:.80}\" is not one of {}", Self::NAMES.join(", "))))
            }
        }
    };
}

pub(crate) use named_enum;
