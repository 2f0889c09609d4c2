//! How much of each long facet is listed. A click on a value belongs to the filter, whose text it edits.

use protocol::{List, ListOptions, Target};

use crate::state::{Shared, shared::Gesture};

/// How many values "Show more" adds to a facet.
const MORE_VALUES: usize = 40;

/// In the order of `List::ALL`.
#[derive(Default)]
pub struct Facets([ListOptions; List::ALL.len()]);

#[derive(Clone, Debug, PartialEq)]
pub enum FacetAction {
    Search(List, String),
    Lengthen(List),
    ToggleFolder(String),
    LengthenFolder(String),
    /// The pointer has left the facets, so they need no longer hold still.
    Leave,
}

impl Facets {
    pub fn options(&self, list: List) -> &ListOptions {
        &self.0[list as usize]
    }

    pub fn act(&mut self, action: FacetAction, shared: &mut Shared) {
        let folders = &mut self.0[List::Paths as usize].open;
        match action {
            FacetAction::Search(list, search) => self.0[list as usize].search = search,
            FacetAction::Lengthen(list) => self.0[list as usize].more += MORE_VALUES,
            FacetAction::ToggleFolder(name) => match folders.iter().position(|open| open.0 == name)
            {
                Some(index) => _ = folders.remove(index),
                None => folders.push((name, 0)),
            },
            FacetAction::LengthenFolder(name) => {
                if let Some((_, more)) = folders.iter_mut().find(|open| open.0 == name) {
                    *more += MORE_VALUES;
                }
            }
            FacetAction::Leave => {
                shared.skip_drawing();
                if shared.gesture != Gesture::ChoosingFacets {
                    return;
                }
                shared.gesture = Gesture::None;
            }
        }
        shared.show(Target::Same);
    }
}
