import{L as r,Ma as p,Na as t,b as m,ra as e,y as o}from"./chunk-DTE7USTP.js";e();r();p();m(o(t,{}),document.getElementById("app"));
