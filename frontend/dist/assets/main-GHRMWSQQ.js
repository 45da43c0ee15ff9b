import{J as r,Ja as p,Ka as t,b as m,pa as e,w as o}from"./chunk-2QEVOF3R.js";e();r();p();m(o(t,{}),document.getElementById("app"));
