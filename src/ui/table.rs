//! A table whose first column names the rows. On a phone, one of many columns is laid out row by row.

use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Html>>,
}

#[component]
pub fn Table(props: &Props) -> Html {
    let cell = |(column, (cell, heading)): (usize, (&Html, &String))| match column {
        0 => html! { <th scope="row">{ cell.clone() }</th> },
        _ => html! { <td data-heading={heading.clone()}>{ cell.clone() }</td> },
    };
    let class = classes!("table", (props.headings.len() > 3).then_some("stacks"));
    html! {
        <div {class} role="group" tabindex="0" aria-label={&props.label}>
            <table>
                <thead>
                    <tr>{ for props.headings.iter().map(|heading| html! { <th scope="col">{ heading }</th> }) }</tr>
                </thead>
                <tbody>
                    for row in &props.rows {
                        <tr>{ for row.iter().zip(&props.headings).enumerate().map(cell) }</tr>
                    }
                </tbody>
            </table>
        </div>
    }
}
