import{a as o}from"./chunk-CGXIPBBW.js";import"./chunk-CURYDUDI.js";export{o as QrCode};
