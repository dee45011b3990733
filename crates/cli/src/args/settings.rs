//! The flags of a search, which come from the service's table of settings.

use clap::{Arg, ArgAction, ArgMatches};
use tilewright_service::{FLAGS, SettingFlag, Settings};

/// The flags that a command takes.
pub fn flags(is_taken: impl Fn(&SettingFlag) -> bool) -> impl Iterator<Item = Arg> {
    FLAGS.iter().filter(move |flag| is_taken(flag)).map(|flag| {
        let arg = Arg::new(flag.name).long(flag.name.replace('_', "-")).help(flag.help);
        let arg = arg.help_heading(flag.is_limit().then_some("Search"));
        let tried =
            |text: &str| (flag.set)(&mut Settings::default(), text).map(|()| text.to_owned());
        match flag.value_name {
            "" => arg.action(ArgAction::Set).num_args(0).default_missing_value("true"),
            name => arg.value_name(name).allow_negative_numbers(true).value_parser(tried),
        }
    })
}

/// What the flags that were typed say.
pub fn read(given: &ArgMatches) -> Settings {
    let mut settings = Settings::default();
    for flag in FLAGS {
        if let Some(text) = value::<String>(given, flag.name) {
            (flag.set)(&mut settings, text).expect("clap has tried this value");
        }
    }
    settings
}

/// The value of a flag, if the command takes it and it was typed.
pub fn value<'a, T: Clone + Send + Sync + 'static>(
    given: &'a ArgMatches,
    id: &str,
) -> Option<&'a T> {
    given.try_get_one(id).ok().flatten()
}
