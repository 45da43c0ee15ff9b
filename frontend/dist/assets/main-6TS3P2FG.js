import{Ja as p,Ka as t,P as r,V as e,b as m,w as o}from"./chunk-5U6WTRDX.js";r();e();p();m(o(t,{}),document.getElementById("app"));
