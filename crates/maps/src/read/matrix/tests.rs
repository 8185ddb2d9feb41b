use super::*;

fn costs(text: &str, columns: &str) -> Result<CostList> {
    read(&Source::new("m.csv", text), &columns.parse().unwrap())
}

#[test]
fn every_router_s_table_gives_the_same_trips() {
    for (text, columns) in [
        ("from_id,to_id,travel_time_p50\n007,a,4.5\n007,b,\n1.10,b,1200\nisle,b,NA\n", ""),
        (
            "\"\",\"origin\",\"destination\",\"d\"\r\n1,007,a,4.5\r\n2,007,b,Inf\r\n3,1.10,b,1.2e3\r\n4,isle,b,NaN",
            "",
        ),
        ("Times;;\n\nOrigin;Destination;Zeit\n007; a ;4,5\n;;\n1.10;b;1.200\nisle;b;#N/A\n", ""),
        (
            "m\tshop\thome\tn\n4.5\ta\t007\t1\n1,200\tb\t1.10\t1\n3.4028235e38\tb\tisle\t1",
            "demand=home,site=shop,cost=m",
        ),
        ("from,to,t\n007,a,4.5\n1.10,b,1200\nfrom,to,t\n007,a,4.5\nisle,b,null\n", ""),
    ] {
        let list = costs(text, columns).unwrap();
        assert_eq!(list.demand_ids, ["007", "1.10", "isle"], "{text}");
        assert_eq!(list.site_ids, ["a", "b"], "{text}");
        assert_eq!(list.trips, [(0, 0, 4.5), (1, 1, 1200.0)], "{text}");
    }
}

#[test]
fn an_id_remembers_its_first_line() {
    let list = costs("title\r\rfrom,to,t\ra,x,1\r\rb,x,2\ra,y,3\r", "").unwrap();
    assert_eq!((list.demand_lines, list.site_lines), (vec![4, 6], vec![4, 7]));
}

#[test]
fn a_fault_names_its_place_and_cause() {
    for (text, columns, cause) in [
        ("from,to,t\na,b,3\na,c,-1", "", "line 3: `t` is negative (-1)"),
        ("from;to;t\na;b;3,5\n\na;c;-1,5", "", "line 4: `t` is negative (-1,5)"),
        ("from,to,t\na,b,far", "", "line 2: `t` is not a number (far)"),
        ("from,to,t\na,b,3 min", "", "line 2: `t` is not a number (3 min)"),
        ("from,to,t\na,,3", "", "line 2: `to` is empty"),
        ("from,to,t\na,b,3,5", "", "line 2: more cells than the header"),
        ("from,to,t\na,b,3\na,c", "", "line 3: fewer cells than the header"),
        ("from,to,t\na,\"b,3\na,c\",4", "", "line 2: a quotation mark"),
        ("from;to;t\na;b;1.200", "", "line 2: `t` is ambiguous"),
        ("from,to,t\na,b,3\nc,b,1\na,b,4", "", "from `a` to `b` is listed with two costs, 3 and 4"),
        ("from,to,t\na,b,3\na,b,", "", "3 and none"),
        ("from,to,km,min\na,b,3,4", "", "which column holds the cost"),
        ("from,to,t\na,b,3", "cost=minutes", "no column `minutes`"),
        (",a,b\nnorth,1,2", "", "a row for each pair"),
        ("from,to,t\n", "", "no rows"),
    ] {
        let message = costs(text, columns).unwrap_err().to_string();
        assert!(message.starts_with("m.csv: ") && message.contains(cause), "{message}");
    }
}
