import{a as o}from"./chunk-RK4IVYGH.js";import"./chunk-IZRTQDNS.js";export{o as QrCode};
