use mortar_data::Random;
use mortar_nav::{
    Area,
    save::{SavedCosts, SavedField, SavedJob},
};
use mortar_runtime::{
    Breakdown, QueuedLine, Registrations, Status,
    exchanges::{Awaited, Exchanges},
    save::{Inbox, PendingEvent, Record, Subscription, Timer},
    wit::{
        BarColour, BossBar, Command, HttpResponse, Kind, Manifest, NameTag, NoAnswer, Parameter, Scope, Sidebar,
        TabList,
    },
};
use mortar_world::Topic;

use super::{Persist, persist_enum, persist_name, persist_struct};
use crate::schema::v2;

persist_struct!(Record => Plugin {
    manifest, file, installed, status, registrations, bars, sidebars, name_tags, tab_lists, permissions, exchanges,
    timers, random, inbox, has_data_folder, carried, sent_out, breakdown,
});
persist_struct!(Breakdown => Breakdown { reason, fault_count, last_fault });
persist_struct!(Manifest => Manifest { name, version, data_folder, wanted_grants, denies_on_failure });
persist_enum!(Status => Status { Running, DisabledByAdmin, DisabledByFaults, Waiting, Removed });

persist_struct!(Registrations => Registrations {
    commands, aliases, suggestions, topics, named_events, provided, secrets,
});
persist_struct!(Command => Command { path, help, parameters, repeat_last, permission, needs_player, reads_files });
persist_struct!(Parameter => Parameter { name, kind, optional });
persist_enum!(Kind => ParameterKind {
    Integer(range), Number, Word, Suggested(list), Choice(choices), Rest, Player, Targets, Position, BlockPosition, Block,
    WorldName,
});
persist_name!(@fixed Topic);
persist_struct!(Subscription => Subscription { scope, priority });
persist_enum!(Scope => Scope { Nothing, Owned, All });

persist_struct!(BossBar => BossBar { title, progress, colour, viewers });
persist_enum!(BarColour => BarColour { Pink, Blue, Red, Green, Yellow, Purple, White });
persist_struct!(Sidebar => Sidebar { title, lines });
persist_struct!(Timer => Timer { due_tick, period_ticks });
persist_struct!(NameTag => NameTag { prefix, suffix, colour, hidden, list_name, order });
persist_struct!(TabList => TabList { header, footer });
persist_struct!(QueuedLine => QueuedLine { author, player, line });
persist_struct!(Exchanges => Exchanges { awaited, sent, http_paid_at_tick });
persist_struct!(Awaited => Awaited { provider, context, due_tick });
persist_enum!(NoAnswer => NoAnswer { Refused(cause), Unavailable(cause), Faulted(cause), TimedOut(cause) });
persist_struct!(HttpResponse => HttpResponse { status, headers, body });
persist_enum!(PendingEvent => QueuedEvent {
    World { event, author, is_owned },
    Named { name, source, json },
    Request { id, sender, json },
    Reply { id, asked, answer },
    Response { id, context, response },
});

impl Persist for Inbox {
    type Stored = Vec<v2::QueuedEvent>;

    fn store(&self) -> Self::Stored {
        self.waiting().store()
    }

    fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
        Persist::load(stored, data_version).map(Self::restored)
    }
}

impl Persist for Random {
    type Stored = u64;

    fn store(&self) -> u64 {
        self.state()
    }

    fn load(state: u64, _: i32) -> Result<Self, String> {
        Ok(Self::from_state(state))
    }
}

persist_struct!(SavedField => Field { costs, latest, next });
persist_struct!(SavedCosts => FieldCosts { area, tiles });
persist_struct!(SavedJob => FieldJob { costs, goals });

impl Persist for Area {
    type Stored = [[i32; 3]; 2];

    fn store(&self) -> Self::Stored {
        (*self).into()
    }

    fn load([least, greatest]: Self::Stored, _: i32) -> Result<Self, String> {
        Self::between(least, greatest)
    }
}
