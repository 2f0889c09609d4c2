//! Holds back what is beside the list until the rows have been painted, so that those come sooner.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::paint::next_paint;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// A change to the children waits too, and not only their first drawing.
    pub delays_changes: bool,
    pub children: Html,
}

#[derive(Default)]
pub struct NextFrame {
    shown: Html,
    is_waiting: bool,
}

impl Component for NextFrame {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut new = Self::default();
        new.wait(context);
        new
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        (self.shown, self.is_waiting) = (context.props().children.clone(), false);
        true
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        if context.props().delays_changes || self.is_waiting {
            self.wait(context);
            return false;
        }
        Component::update(self, context, ())
    }

    fn view(&self, _: &Context<Self>) -> Html {
        self.shown.clone()
    }
}

impl NextFrame {
    fn wait(&mut self, context: &Context<Self>) {
        if !std::mem::replace(&mut self.is_waiting, true) {
            let link = context.link().clone();
            spawn_local(async move {
                next_paint().await;
                link.send_message(());
            });
        }
    }
}
