//! Prints how well some weights do.

use import::boundary::{decide_with, weights::Weights};

use super::corpus::Named;
use crate::boundary::{
    histories::{Message, lay_out},
    score::{self, BUILD_PAGE, Score},
};

pub fn print_scores(title: &str, histories: &[Named], weights: &Weights) {
    println!("{title:10}  F1      marked  covered  F1: 1 to 3  800     newest first");
    let score = |messages: &[Message], sizes| {
        Score::of(score::pages(messages, sizes), |page| {
            decide_with(weights, page)
        })
    };
    let mut sum = 0.0;
    for &(name, messages) in histories {
        let reversed: Vec<Message> = messages.iter().rev().cloned().collect();
        let usual = score(messages, BUILD_PAGE);
        sum += usual.f1();
        println!(
            "{name:10}  {:.4}  {:5.1}%  {:6.1}%      {:.4}  {:.4}  {:.4}",
            usual.f1(),
            100.0 * usual.marked(),
            100.0 * usual.covered(),
            score(messages, 1..=3).f1(),
            score(messages, 800..=800).f1(),
            score(&reversed, BUILD_PAGE).f1(),
        );
    }
    println!("{:10}  {:.4}\n", "mean", sum / histories.len() as f64);
}

pub fn print_misses(histories: &[Named], weights: &Weights) {
    for (name, messages) in histories {
        print_misses_of(name, messages, weights);
    }
}

fn print_misses_of(name: &str, messages: &[Message], weights: &Weights) {
    for page in score::pages(messages, BUILD_PAGE) {
        let (paragraphs, starts) = lay_out(page);
        for (index, decision) in decide_with(weights, &paragraphs).iter().enumerate() {
            if decision.starts != starts[index] {
                let mistake = if decision.starts { "false" } else { "missed" };
                let doubt = if decision.doubtful { ", marked" } else { "" };
                println!("\n{name}: {mistake} start{doubt}");
                for (shown, text) in paragraphs.iter().enumerate().skip(index - 1).take(3) {
                    let pointer = if shown == index { '>' } else { ' ' };
                    println!("{pointer} {:.160}", text.replace('\n', "⏎"));
                }
            }
        }
    }
}
