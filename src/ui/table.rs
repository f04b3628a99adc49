//! A table whose first column names the rows. On a phone, one of many columns is laid out row by row.

use yew::prelude::*;
use yew_autoprops::autoprops;

#[autoprops]
#[component]
pub fn Table(label: &AttrValue, headings: &Vec<String>, rows: &Vec<Vec<Html>>) -> Html {
    let cell = |(column, (cell, heading)): (usize, (&Html, &String))| match column {
        0 => html! { <th scope="row">{ cell.clone() }</th> },
        _ => html! { <td data-heading={heading.clone()}>{ cell.clone() }</td> },
    };
    let class = classes!("table", (headings.len() > 3).then_some("stacks"));
    html! {
        <div {class} role="group" tabindex="0" aria-label={label}>
            <table>
                <thead>
                    <tr>{ for headings.iter().map(|heading| html! { <th scope="col">{ heading }</th> }) }</tr>
                </thead>
                <tbody>
                    for row in rows {
                        <tr>{ for row.iter().zip(headings).enumerate().map(cell) }</tr>
                    }
                </tbody>
            </table>
        </div>
    }
}
